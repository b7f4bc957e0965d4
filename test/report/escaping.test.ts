import { expect, test } from '@jest/globals';
import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import {
  blocksToMarkdown,
  renderHtml,
  renderJson,
  renderJunit,
  renderMarkdown,
  renderText,
} from '../../src/report/render.ts';
import { change, report, saying } from './samples.js';

const markdown = new MarkdownIt({ html: true });
const marks = [
  ...[
    '@octocat',
    '#12',
    'GH-3',
    'a/b#4',
    'https://example.invalid',
    'www.example.invalid',
    ':smile:',
    '$x$',
    '&#64;a',
    '&amp;',
  ],
  ...[
    '|',
    '\\',
    '`',
    '```',
    '*',
    '**',
    '_',
    '~~',
    '[a](b)',
    '![',
    ']',
    '<b>',
    '</details>',
    '<!--',
    '# ',
    '- ',
    '1. ',
    '> ',
    '===',
  ],
  ...[
    '\n',
    '\r',
    '\n\n',
    '    ',
    ' ',
    'a',
    '\u001b[31m',
    '\u009b',
    '\u202e',
    '\0',
    '::error::',
    '##[error]',
    '#',
    '[',
    ':',
    '!',
  ],
];
const hostile = fc.array(fc.constantFrom(...marks), { minLength: 1, maxLength: 7 }).map((parts) => parts.join(''));
const always = (check, numRuns) => fc.assert(fc.property(hostile, check), { seed: 7, numRuns });

const tokensOf = (text) => markdown.parse(text, {});
const inlinesOf = (text) => tokensOf(text).flatMap((token) => token.children ?? []);
const shapeOf = (text) =>
  tokensOf(text)
    .map(({ type }) => type)
    .filter((type) => /^(t[rdh]|table|heading|html|hr|blockquote|ordered)/.test(type));

test("users' text adds no markup, mention or link to Markdown, and breaks no table", () => {
  const shape = shapeOf(renderMarkdown(saying('a')));
  always((text) => {
    const rendered = renderMarkdown(saying(`${text}z`));
    expect(shapeOf(rendered)).toEqual(shape);
    for (const { type, content } of inlinesOf(rendered)) {
      expect(type).toMatch(/^(text|code_inline|strong_open|strong_close)$/);
      if (type === 'text') expect(content).not.toMatch(/@|#\d|GH-\d|:\/\/|www\.|:smile:|\$/);
    }
  }, 80);
});

test('escaped text reads as it was written', () => {
  const printable = (text) => !/[\p{Cc}\u202e]|##\[|::/u.test(text);
  always((text) => {
    fc.pre(printable(text));
    const cell = `x${text}x`;
    const rendered = blocksToMarkdown([{ kind: 'table', columns: [{ title: '' }], rows: [{ cells: [cell] }] }]);
    expect(
      inlinesOf(rendered)
        .map(({ content }) => content)
        .join(''),
    ).toBe(cell);
  }, 500);
});

test('ordinary names stay searchable in the Markdown source', () => {
  const rendered = renderMarkdown(report({ changes: [change({ entity: 'Turret@primary', field: 'max_hp' })] }));
  expect(rendered).toContain('`Turret@primary` max_hp 12 → 18');
});

test('a link survives odd characters in its URL', () => {
  const rendered = renderMarkdown(report({ changes: [change()] }), {
    link: ({ line }) => `https://example.invalid/a b).csv#L${line}`,
  });
  const links = inlinesOf(rendered).filter(({ type }) => type === 'link_open');
  expect(links[0].attrGet('href')).toBe('https://example.invalid/a%20b%29.csv#L14');
});

test('no format carries a terminal escape or a workflow command', () => {
  const renderers = [
    (r) => renderText(r, { verbose: true, width: 30 }),
    renderMarkdown,
    renderJson,
    renderJunit,
    renderHtml,
  ];
  always((text) => {
    for (const render of renderers) {
      expect(render(saying(text))).not.toMatch(/^\s*::|##\[|(?![\n\t])\p{Cc}|\u202e/mu);
    }
  }, 30);
});

test('JSON keeps the text exactly, and JUnit stays well formed', () => {
  always((text) => {
    expect(JSON.parse(renderJson(saying(text))).errors[0].message).toBe(text);
    expect(parseXml(renderJunit(saying(text))).root.attributes.errors).toBe('1');
  }, 30);
});
