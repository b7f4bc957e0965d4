import { remembered } from '../../shared/remembered.ts';
import type { Change, Sweep } from '../../tables/change.ts';
import type { Cell } from '../../tables/find.ts';
import type { Settings } from '../settings.ts';
import { numberOf } from '../text/tokens.ts';
import { stemsOf } from '../text/words.ts';
import type { Catalog, Thing } from './catalog.ts';
import { labelsOf } from './labels.ts';
import { type Field, fieldOf, isStatName, segmentsOf, termsIn } from './field.ts';

/** One number's move. A side is absent where the field or its value was. */
export interface Move {
  before?: number;
  after?: number;
}

/** A change, as a note might speak of it. */
export interface Subject {
  change: Change;
  thing: Thing;
  /** The entities that inherit the value. */
  heirs: Thing[];
  field: Field;
  /** The names of the parts that hold it, such as one ability of a hero. */
  parts: string[][];
  /** The names of the entity's other parts. */
  otherParts: string[][];
  /** The words of its entity's tags, its file and the sections above it. */
  groups: ReadonlySet<string>;
  /** The name of its file, which is the entity's where each has a file of its own. */
  holder: string[];
  moves: Move[];
  /** The moves are numbers inside a text. */
  inText: boolean;
  /** The words that a text value gained or lost. */
  valueWords: string[];
  /** Its place in a list of levels. */
  level?: number;
  better?: 1 | -1;
  unit?: number;
  needsNote: boolean;
}

const numberInText = /(?:(?<![\p{L}\d])-)?(?:\d+c\d+|\d+:\d\d(?!\d)|\d*\.\d+|\d+)/gu;
const proseField =
  /(?:^| )(?:description|desc|tooltip|flavou?r|lore|comment|note|blurb|bio|quote|summary|text|hint)(?: |$)/;
/** Beside one of these, more of a good stat is not known to be good: "damage taken", "minimum range". */
const turning =
  /^(?:taken|received|incoming|self|friendly|enemy|min|minimum|penalty|loss|reduction|falloff|drain|decay|threshold|required|per|fall|debuff|discount|refund|sell)$/;

export function needsNote(change: Change, sweeps: ReadonlyMap<string, Sweep>, settings: Settings): boolean {
  const sweep = sweeps.get(change.sweep ?? '');
  if ((sweep && sweep.kind !== 'scaled') || settings.isIgnored(change)) return false;
  const values = [change.before, change.after].filter((value) => value !== undefined);
  if (change.field === '' && values.length === 0) return true;
  if (values.length > 0 && values.every((value) => value === '' || value === null)) return false;
  if (values.some((value) => typeof value === 'number' || typeof value === 'boolean')) return true;
  const moves = movesOf(change);
  if (moves.length > 0) return moves.some((move) => move.before !== move.after);
  const name = segmentsOf(change.field || change.entity).findLast((segment) => /\D/.test(segment)) ?? '';
  const isSentence = (value: unknown): boolean =>
    typeof value === 'string' && /(?:\p{Ll}{2} [^,]*?){7}/u.test(value.slice(0, 300));
  return !(proseField.test(stemsOf(name).join(' ')) || /^(?:\/\/|#)/.test(name) || values.some(isSentence));
}

export function movesOf(change: Change): Move[] {
  const [before, after] = [numbersIn(change.before), numbersIn(change.after)];
  const isEmpty = (value: Change['before']): boolean => value === undefined || value === null || value === '';
  const isBare = (value: Change['before']): boolean =>
    /^[-+]?[\d.]+(?:c\d+| ?[%a-z]{0,3})$/i.test(String(value)) || typeof value === 'number';
  if (isEmpty(change.before)) return isBare(change.after) ? after.map((value) => ({ after: value })) : [];
  if (isEmpty(change.after)) return isBare(change.before) ? before.map((value) => ({ before: value })) : [];
  if (isBare(change.before) && isBare(change.after)) return [{ before: before[0], after: after[0] }];
  const words = (value: Change['before']): string => String(value).replace(numberInText, '#');
  if (change.renamedFrom !== undefined || words(change.before) !== words(change.after)) return change.numbers ?? [];
  return before.flatMap((value, at) => (value === after[at] ? [] : [{ before: value, after: after[at] }]));
}

function numbersIn(value: Change['before']): number[] {
  if (typeof value !== 'string') return typeof value === 'number' ? [value] : [];
  return (value.match(numberInText) ?? []).map(
    (text) => numberOf(text.replace('-', '')).value * (text.startsWith('-') ? -1 : 1),
  );
}

export function subjectsOf(
  changes: readonly Change[],
  sweeps: readonly Sweep[],
  catalog: Catalog,
  settings: Settings,
): Subject[] {
  const sweepsById = new Map(sweeps.map((sweep) => [sweep.id, sweep]));
  const plainField = remembered((field: string) => fieldOf(field, [], (name) => settings.aliases(name)));
  const stemsIn = remembered(stemsOf);
  const groupsOf = remembered(
    (thing: Thing) =>
      new Set([
        ...[...thing.tags.slice(0, 60), ...captionsOf(catalog.cellsOf(thing))].flatMap(stemsIn),
        ...stemsOf(thing.address.replace(/\.\w+:/, ' ')),
      ]),
  );
  const holderOf = remembered((file: string) => {
    const name = file.replace(/^.*\/|\.[^/]*$/g, '');
    return /[^s]s$/i.test(name) ? [] : stemsOf(name);
  });
  // A table laid out as `costs.tower.wood` names the stat above the entity.
  const statIn = remembered((key: string) => (isStatName(termsIn(key)) ? termsIn(key) : []));
  const statAbove = remembered(({ address, file }: Thing) =>
    statIn(segmentsOf(address.slice(file.length + 1)).at(-2) ?? ''),
  );
  const labelsIn = remembered((thing: Thing) => labelsOf(catalog.cellsOf(thing)));

  return changes.map((change) => {
    const thing = catalog.thingOf(change.file, change.entity, change.address);
    const moves = movesOf(change);
    // In `<armor value="20"/>` the element is the stat.
    const name = /^(?:value|amount)$/i.test(change.field)
      ? `${change.entity}.${change.field}`
      : change.field || (moves.length > 0 || change.kind === 'changed' ? change.entity : '');
    const { labels, parts, otherParts } = labelsIn(thing)(change.field);
    const named =
      labels.length > 0 && moves.length > 0
        ? fieldOf(name, labels, (each) => settings.aliases(each))
        : plainField(name);
    const inText =
      moves.length > 0 &&
      [change.before, change.after].some((value) => typeof value === 'string' && /[^\d\s.%c-]{2}|\d\s+\d/.test(value));
    const around = [...statAbove(thing), ...(inText ? termsIn(wordsBesideMove(change)) : [])];
    const field = around.length > 0 ? { ...named, path: [...named.path, ...around] } : named;
    const [lost, gained] = [change.before, change.after].map((value) =>
      typeof value === 'string' ? stemsOf(value.slice(0, 500)) : [],
    );
    const isTurned = stemsIn(change.field).some((stem) => turning.test(stem));
    const level = /\[(\d+)\]$/.exec(change.field)?.[1];
    return {
      change,
      thing,
      heirs: (change.inheritedBy ?? []).map((heir) =>
        catalog.thingOf(change.file, heir.entity, `${change.file}:${heir.entity}`),
      ),
      field,
      parts: parts.map(stemsIn),
      // One part may hold the name of the whole entity.
      otherParts: otherParts
        .map(stemsIn)
        .filter((part) => !thing.names.some((name) => name.join('') === part.join(''))),
      groups: groupsOf(thing),
      moves,
      inText,
      holder: holderOf(change.file),
      valueWords: [...(lost ?? []), ...(gained ?? [])].filter(
        (stem) => lost?.includes(stem) !== gained?.includes(stem),
      ),
      level: level === undefined ? undefined : Number(level),
      better: settings.better(change) ?? (isTurned ? undefined : worthOf(field)),
      unit: settings.unit(change),
      needsNote: needsNote(change, sweepsById, settings),
    };
  });
}

/** A description of a few words, such as "Heavy Bomber", is the entity's class. */
function captionsOf(cells: readonly Cell[]): string[] {
  return cells.flatMap(({ field, value }) =>
    typeof value === 'string' && value.length <= 40 && /^(?:desc|description|tooltip|role)$/i.test(field) ? value : [],
  );
}

/** The words around the first number that moved in a text, which say what it counts. */
function wordsBesideMove({ before, after }: Change): string {
  const [old, now] = [String(before), String(after)];
  let at = 0;
  while (at < now.length && old[at] === now[at]) at++;
  const words = (text: string): string[] => text.match(/\p{L}{2,}/gu) ?? [];
  return [...words(now.slice(Math.max(0, at - 60), at)).slice(-5), ...words(now.slice(at, at + 40)).slice(0, 2)].join(
    ' ',
  );
}

/** "Shield cost" is a cost, but "damage delay" and "cooldown speed" are anybody's guess. */
function worthOf(field: Field): 1 | -1 | undefined {
  const paces = new Set(field.names[0]?.flatMap((term) => term.stat?.pace ?? []));
  const last = field.names[0]?.findLast(
    (term) => !/^(?:max|base|bonus|amount|value|percent|pct|\d+|x)$/.test(term.stem),
  );
  if (last?.stat?.name === 'chance' || last?.stat?.name === 'multiplier') return field.names[0]?.[0]?.stat?.better;
  // The last word of `costMetal` is only the currency.
  if (field.stat?.name === 'cost' && !last?.stat) return -1;
  // A wait between attacks is a cooldown by another name.
  const isWait = last?.stat?.pace === 'time' && /^(?:time|delay|interval)$/.test(last.stem);
  if (isWait && /^(?:fire|firing|attack|reload)$/.test(field.names[0]?.at(-2)?.stem ?? '')) return -1;
  return paces.size > 1 ? undefined : last?.stat?.better;
}

/** The largest relative step among its numbers. A step from zero counts as the whole. */
export function sizeOf(subject: Subject): number {
  return subject.moves.reduce((most, { before, after }) => {
    if (before === undefined || after === undefined) return most;
    return Math.max(most, before === 0 ? 1 : Math.abs((after - before) / before));
  }, 0);
}
