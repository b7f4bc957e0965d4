import { posix } from 'node:path';
import { isSource } from '../../tables/source-code.ts';
import type { Node, Table } from '../../tables/tree.ts';
import { namesHolder, namesPresentation, namesStat, namesSubject } from './words.ts';

/** Enough values to tell what a table is about. */
const mostNumbers = 5000;

type Topic = 'balance' | 'presentation' | 'other';

export interface Rating {
  likelihood: 'likely' | 'maybe' | 'unlikely';
  numbers: number;
  /** What would make it likely, if the game is seen to use it. */
  holds: {
    /** Several numbers that are named for balance. */
    stats: boolean;
    /** Top-level CONSTANTS, none of them for presentation. */
    settings: boolean;
  };
}

/** A table's numbers, by what the nearest telling name above each says. */
interface Census extends Record<Topic, number> {
  /** Those that have a name of their own, unlike the cells of a map or the points of a curve. */
  named: number;
  lines: Set<number>;
  /** The names of stats that it has. */
  stats: Set<string>;
}

function topicOf(key: string): Topic | undefined {
  if (namesStat(key) && !/(^|[^a-z])(x|y|px|font|frame|colou?r)([^a-z]|$)/i.test(key)) return 'balance';
  return namesPresentation(key) ? 'presentation' : undefined;
}

/** Keys that say nothing of the game: ids, Unity's own fields and the limits in a JSON Schema. */
const isPlumbing = (key: string): boolean =>
  /^(id|fileID|guid|m_(Object|Corresponding|Prefab|GameObject|Enabled|Editor|Script).*|(min|max)(imum|Items|Length))$/.test(
    key,
  );

/** In source, a zero is a counter's first value, not a setting. */
function censusOf(root: Node, skipsZeros: boolean): Census {
  const census: Census = { balance: 0, presentation: 0, other: 0, named: 0, lines: new Set(), stats: new Set() };
  const topics = new Map<string, Topic | undefined>();
  const visit = (node: Node, topic: Topic, isNamed: boolean): void => {
    if (node.kind === 'scalar') {
      census.lines.add(node.line);
      if (typeof node.value !== 'number' || (skipsZeros && node.value === 0)) return;
      census[topic]++;
      if (isNamed) census.named++;
    } else if (node.kind === 'list') {
      for (const item of node.items) if (census.named < mostNumbers) visit(item, topic, false);
    } else {
      for (const { key, node: child } of node.entries.filter((entry) => !isPlumbing(entry.key))) {
        if (!topics.has(key)) {
          const own = topicOf(key);
          topics.set(key, own ?? (namesSubject(key) ? 'balance' : undefined));
          if (own === 'balance' && child.kind === 'scalar' && typeof child.value === 'number') census.stats.add(key);
        }
        visit(child, topics.get(key) ?? topic, true);
      }
    }
  };
  visit(root, 'other', false);
  return census;
}

/** Small games keep their settings as CONSTANTS at the top of the file that holds the rules. */
function constantsOf(root: Node): Record<Topic, number> {
  const counts = { balance: 0, presentation: 0, other: 0 };
  for (const entry of root.kind === 'mapping' ? root.entries : []) {
    if (!/^[A-Z][A-Z\d_]+$/.test(entry.key)) continue;
    const census = censusOf({ kind: 'mapping', line: 1, entries: [entry] }, true);
    counts.balance += Math.min(census.balance, census.named);
    // A list of offsets is one setting, however long it is.
    if (census.balance === 0 && census.named > 0) counts[census.presentation > 0 ? 'presentation' : 'other']++;
  }
  return counts;
}

/** How much a file looks like a balance table, by its name and by those of its numbers. */
export function rate({ file, root, text, format }: Table): Rating {
  const { balance, presentation, other, named, lines, stats } = censusOf(root, isSource(file));
  const numbers = balance + presentation + other;
  const { dir, name } = posix.parse(file);
  const isNamedSo = namesSubject(name) || namesStat(name);
  const isPlacedSo = isNamedSo || namesSubject(dir) || namesHolder(`${dir} ${name}`);
  const isShown = presentation > numbers / 2;
  const leads = (least: number): boolean => balance >= least && balance >= presentation / 2 && balance >= numbers / 5;
  const constants = constantsOf(root);
  const holds = {
    stats: balance >= 4 && balance >= presentation / 4,
    settings: isSource(file) && constants.balance + constants.other >= 2 && constants.presentation === 0,
  };
  const rating = (isLikely: boolean, isPossible: boolean): Rating => ({
    likelihood: isLikely ? 'likely' : isPossible ? 'maybe' : 'unlikely',
    numbers,
    holds,
  });
  if (isSource(file)) {
    const code = text.split('\n').filter((line) => /^\s*[\w"'[{].*\w/.test(line)).length;
    if (lines.size >= code / 2 && named >= 2) return rating(leads(2) || (isPlacedSo && !isShown), !isShown);
    const isTuned = constants.balance >= 3 && constants.balance > constants.presentation;
    // Small games also write their tables into the objects that hold their methods.
    const isRich = balance >= 20 && balance >= 3 * presentation;
    return rating(isTuned || isRich, leads(3) || constants.balance + constants.other >= 2 + 3 * constants.presentation);
  }
  // Names in another language say nothing, but a sheet of numbers is seldom anything else.
  const isSheet = ['csv', 'tsv', 'xlsx'].includes(format);
  const isFigures = named >= 4 && presentation <= numbers / 5;
  const isCalledSo = isNamedSo && numbers > 0 && !isShown;
  // A unit's few stats may share its file with any number of sprite frames.
  const isEntity = isPlacedSo && stats.size >= 3;
  return rating(
    leads(isPlacedSo ? 1 : 2) || isEntity || isCalledSo || (isFigures && (isPlacedSo || isSheet)),
    isFigures || balance >= 3,
  );
}
