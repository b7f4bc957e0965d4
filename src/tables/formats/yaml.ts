import * as YAML from 'yaml';
import type { Scalar, Source, TextFormat, Value } from '../tree.ts';
import { exactNumber, quote, spellNumber } from './literals.ts';
import { Locator } from './locator.ts';
import { readDocuments } from './yaml-documents.ts';

export const yaml: TextFormat = {
  parse(source) {
    const at = new Locator(source, 'YAML');
    const documents = readDocuments(at, source.text, readScalar);
    return documents.length > 1 ? at.list(documents, 0) : { ...(documents[0] ?? at.mapping([], 0)), extent: undefined };
  },
  spell: spellYaml,
};

function readScalar({ value, source, type, tag }: YAML.Scalar.Parsed): Value {
  if (typeof value === 'number') return exactNumber(value, source);
  // A custom tag leaves `12` as text, and `1_000` is a number to the YAML 1.1 readers that most engines use.
  const numeric = type === 'PLAIN' && !tag?.endsWith(':str') && /^[-+]?(\d+|\d{1,3}(_\d{3})+)(\.\d+)?$/.test(source);
  if (numeric) return exactNumber(Number(source.replaceAll('_', '')), source);
  return typeof value === 'boolean' || value === null ? value : source;
}

export function spellYaml(value: Value, old: string, { span }: Scalar, { text }: Source, escaped = false): string {
  const spelled = typeof value === 'string' ? spellText(value, escaped ? '"' : old) : spellOther(value, old);
  if (old !== '') return spelled;
  // An empty value sits right against its colon or its comment.
  const before = text[span[0] - 1] ?? ' ';
  return (/\s/.test(before) ? '' : /[:-]/.test(before) ? ' ' : ': ') + spelled + (text[span[0]] === '#' ? ' ' : '');
}

function spellOther(value: number | boolean | null, old: string): string {
  if (typeof value === 'number') return spellNumber(value, old);
  const word = String(value);
  if (/^(TRUE|FALSE)$/.test(old)) return word.toUpperCase();
  return /^(True|False)$/.test(old) ? word[0]!.toUpperCase() + word.slice(1) : word;
}

function spellText(text: string, old: string): string {
  const printable = !/[\p{C}\u2028\u2029]/u.test(text);
  if (old.startsWith("'") && printable) return `'${text.replaceAll("'", "''")}'`;
  return !/^["']/.test(old) && printable && staysText(text, old) ? text : quote(text);
}

/** Whether text reads back as itself without quotes, in a one-line list and under either version of YAML. */
function staysText(text: string, old: string): boolean {
  if (/^(yes|no|on|off)$/i.test(old) && /^(yes|no|on|off)$/i.test(text)) return true;
  if (/^[-+]?[\d_.]+$/.test(text)) return false;
  // Only a block context can have held an old value with a comma.
  const probe = old.includes(',') && !/^[|>]/.test(old) ? `- ${text}` : `[${text}]`;
  return (['1.1', '1.2'] as const).every((version) => {
    const { contents, errors } = YAML.parseDocument(probe, { version });
    const [item] = YAML.isSeq(contents) ? contents.items : [];
    return errors.length === 0 && YAML.isScalar(item) && item.value === text;
  });
}
