import { visit } from 'jsonc-parser';
import type { Entry, Node, TextFormat, Value } from '../tree.ts';
import { scanRelaxedJson } from './hjson.ts';
import { exactNumber, spellLiteral } from './literals.ts';
import { Locator } from './locator.ts';

/** JSON and JSONC. Engines accept more in a `.json` than the standard does, so what it rejects gets a second reading. */
export const json: TextFormat = {
  parse(source) {
    const at = new Locator(source, 'JSON');
    return parseStandard(at) ?? scanRelaxedJson(at, { bareText: false });
  },
  spell: spellLiteral,
};

class NotStandard extends Error {}

function parseStandard(at: Locator): Node | undefined {
  const top: Node[] = [];
  const open: ({ items: Node[] } | { entries: Entry[] })[] = [{ items: top }];
  let [key, keyStart] = ['', 0];
  const add = (node: Node): void => {
    const parent = open.at(-1)!;
    if ('items' in parent) parent.items.push(node);
    else parent.entries.push(at.entry(key, keyStart, node));
  };
  try {
    visit(
      at.text,
      {
        onObjectBegin(offset) {
          const entries: Entry[] = [];
          add(at.mapping(entries, offset));
          at.checkDepth(open.push({ entries }) - 1, offset);
        },
        onArrayBegin(offset) {
          const items: Node[] = [];
          add(at.list(items, offset));
          at.checkDepth(open.push({ items }) - 1, offset);
        },
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(name, offset) {
          key = name;
          keyStart = offset;
        },
        onLiteralValue(value: Value, offset, length) {
          const end = offset + length;
          add(
            at.scalar(typeof value === 'number' ? exactNumber(value, at.text.slice(offset, end)) : value, offset, end),
          );
        },
        onError() {
          throw new NotStandard();
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error instanceof NotStandard) return undefined;
    throw error;
  }
  return top[0];
}
