export { renderHtml, type HtmlExtras } from './html/page.ts';
export { renderJson } from './json.ts';
export { renderJunit } from './junit.ts';
export { blocksToMarkdown, renderMarkdown } from './markdown.ts';
export { problemBlocks } from './sections/problems.ts';
export { blocksToText } from './text/blocks.ts';
export type { TextOptions } from './text/lines.ts';
export { renderText } from './text/report.ts';
