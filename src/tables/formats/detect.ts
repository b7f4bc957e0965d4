import { extname } from 'node:path';
import type { Format } from '../../config/sections/tables.ts';

const extensions: Record<Format, string> = {
  json: '.json',
  jsonc: '.jsonc',
  json5: '.json5',
  hjson: '.hjson',
  yaml: '.yaml .yml .rul',
  csv: '.csv',
  tsv: '.tsv .tab',
  toml: '.toml',
  ini: '.ini .cfg',
  xml: '.xml',
  xlsx: '.xlsx .xlsm',
  godot: '.tres .tscn',
  unity: '.asset .prefab',
  miniyaml: '',
  lua: '.lua',
  javascript: '.js .mjs .cjs .jsx',
  typescript: '.ts .mts .cts .tsx',
};

export function formatOfExtension(file: string): Format | undefined {
  const extension = extname(file).toLowerCase();
  if (extension === '') return undefined;
  return (Object.keys(extensions) as Format[]).find((format) => extensions[format].split(' ').includes(extension));
}

/** The extension decides, except where engines share one (`.yaml`, `.cfg`) or it says nothing (`.txt`). */
export function detectFormat(file: string, text: string): Format | undefined {
  const named = formatOfExtension(file);
  const head = text.slice(0, 65_536);
  if (named === 'yaml') return isUnity(head) ? 'unity' : isMiniYaml(head) ? 'miniyaml' : 'yaml';
  if (named === 'unity') return markedFormat(head) ?? 'unity';
  if (named === 'ini') return markedFormat(head) ?? (/^[\w/]+=\{\r?\n"/m.test(head) ? 'godot' : 'ini');
  return named ?? markedFormat(head) ?? likelyFormat(head);
}

function isUnity(head: string): boolean {
  return /^%TAG !u! /m.test(head);
}

/** One stray tab in a YAML file must stay an error, so tabs have to be the file's way of indenting. */
function isMiniYaml(head: string): boolean {
  if (/^[\t ]*- |^[[{]|^ *[\w-]+: [[{][\t ]*$/m.test(head)) return false;
  const count = (pattern: RegExp): number => head.match(pattern)?.length ?? 0;
  if (count(/^\t+[^\s#]/gm) > count(/^ +[^\s#]/gm)) return true;
  return /^ {4}Inherits(@\S+)?: \^/m.test(head) && !/^ {1,3}[^\s#]/m.test(head);
}

function markedFormat(head: string): Format | undefined {
  if (isUnity(head)) return 'unity';
  if (/^\[gd_(resource|scene)\b/.test(head)) return 'godot';
  if (/^\s*<[?!a-z]/i.test(head)) return 'xml';
  return /^\s*(\{\s*["}]|\[\s*[{[])/.test(head) ? 'json' : undefined;
}

function likelyFormat(head: string): Format | undefined {
  if (/^\[[^\]\r\n]+\][\t ]*(;.*)?$/m.test(head) && /^[^=\r\n]+=/m.test(head)) return 'ini';
  const rows = head.split(/[\r\n]+/, 20).filter((row) => row.trim() !== '');
  return rows.filter((row) => /\S\t/.test(row)).length > rows.length / 2 ? 'tsv' : undefined;
}
