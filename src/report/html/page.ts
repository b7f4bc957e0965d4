import type { Block } from '../blocks.ts';
import { headline } from '../headline.ts';
import { outlineOf } from '../outline.ts';
import type { Report } from '../report.ts';
import { blocksToHtml, lineToHtml } from './blocks.ts';

export interface HtmlExtras {
  history?: {
    at: string;
    label: string;
    bands: { id: string; estimate: number; interval?: [number, number]; status: string }[];
  }[];
  blocks?: Block[];
  live?: string;
}

export function renderHtml(report: Report, extras: HtmlExtras = {}): string {
  const title = lineToHtml(headline(report));
  const blocks = [...(extras.blocks ?? []), ...Object.values(outlineOf(report, { changes: 50 })).flat()];
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${blocksToHtml(blocks)}</html>\n`;
}
