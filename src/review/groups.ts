import type { GroupConfig, Limits } from '../config/sections/review-groups.ts';
import { EmptyCell, type Formula } from '../formulas/formula.ts';
import { isEmpty, textOf } from '../formulas/operands.ts';
import { counted } from '../shared/figures.ts';
import { groupBy } from '../shared/group-by.ts';
import { someOf } from '../shared/lists.ts';
import { nearest } from '../shared/suggest.ts';
import type { Row } from '../tables/rows.ts';
import type { Item, Rows } from './item.ts';
import { limitsOf } from './limits.ts';
import { at, finding, type Observation, type Reviewed } from './observation.ts';
import { optionFinding, titleOf } from './option-finding.ts';
import { progressionOf } from './progression.ts';
import type { GroupResult, OptionResult } from './result.ts';
import { markShown, measure, pairwiseRatios, standing } from './spread.ts';
import { openTelemetry, type Option, type Telemetry } from './telemetry.ts';
import { judge } from './verdict.ts';

interface Member extends Option {
  row: Row;
  value: number;
  paid: boolean;
}

interface Blank {
  row: Row;
  fault: EmptyCell;
}

interface Context {
  item: Item;
  config: GroupConfig;
  limits: Limits;
  stat: Formula;
  telemetry?: Telemetry;
}

function refusal(item: Item, group: GroupResult, fix: string): Observation {
  const message = `The spread of ${titleOf(group)} was not reviewed. ${group.reason}`;
  const details = { subject: titleOf(group), message, fix, ...item.place() };
  return { finding: finding('review/refused', details), about: [titleOf(group)] };
}

/** Why the rows cannot be compared as one group, if no role column splits them. */
function mixedRoles(config: GroupConfig, { sheet, rows }: Rows): string | undefined {
  if (config.role !== undefined) return undefined;
  if (config.mixedRoles) return 'Its options have mixed roles, and no role column is named.';
  const column = [...sheet.columns].find((name) => /^roles?$/i.test(name));
  const roles = new Set(rows.map((row) => textOf(column && row.fields[column])).filter(Boolean));
  if (roles.size < 2) return undefined;
  return `Its column "${column}" holds ${roles.size} roles, such as ${[...roles].slice(0, 3).join(', ')}.`;
}

/** What a formula's result is made of, so that the reader sees which column stands out. */
function inputsOf({ text, columns }: Formula, row: Row): string[] {
  const numeric = columns.filter((column) => column !== text && typeof row.fields[column] === 'number');
  return numeric.map((column) => `${column} ${textOf(row.fields[column])}`);
}

function reviewRole(context: Context, heading: GroupResult, members: Member[]): Reviewed {
  const { item, config, limits, stat } = context;
  const { better } = heading;
  const sorted = members.toSorted((a, b) => (better === 'lower' ? a.value - b.value : b.value - a.value));
  const telemetry = context.telemetry?.of(sorted);
  const measured = measure(
    sorted.map(({ value }) => value),
    limits,
  );
  const judged = sorted.map(({ row, value, paid }, index) => {
    const evidence = { ...standing(value, measured.spread), ...telemetry?.figures[index] };
    const { call, ...verdict } = judge(evidence, { better, paid, rankedSeason: config.rankedSeason !== undefined });
    const { name, address, file, line } = row;
    const option: OptionResult = { name, address, file, line, value, ...evidence, ...verdict, shown: true };
    return { row, call, option, missing: telemetry !== undefined && !evidence.picks && !evidence.wins };
  });
  const options = judged.map(({ option }) => option);
  const group: GroupResult = { ...heading, ...measured, options, telemetry: telemetry?.summary };
  if (group.method === 'pairwise') group.ratios = pairwiseRatios(options);
  if (options.some(({ flag }) => flag)) {
    const strengths = sorted.map(({ row, value }) => ({ row, strength: better === 'lower' ? -value : value }));
    group.follows = progressionOf(strengths, stat.text);
  }
  markShown(options, limits);

  const observations: Observation[] = [];
  if (group.method === 'refused')
    observations.push(refusal(item, group, 'Leave out the rows that have none with "where".'));
  const whole = options.every(({ value }) => Number.isInteger(value));
  for (const { row, call, option, missing } of judged) {
    const seen = optionFinding(option, call, { group, config, whole, inputs: () => inputsOf(stat, row) });
    if (seen) observations.push({ ...seen, about: [row.key], reads: () => stat.reads(row) });
    if (!missing) continue;
    option.remarks.push('missing from telemetry');
    const message = `${row.name} has no figures in ${telemetry?.summary.file}. That is missing data, not zero picks.`;
    const near = nearest(row.name, telemetry?.summary.unmatched.slice(0, 200) ?? []);
    const fix = near && `The export has "${near}". Spell the two alike.`;
    observations.push({ finding: finding('review/missing-telemetry', { ...at(row), message, fix }), about: [row.key] });
  }
  if (telemetry?.summary.missing.length) item.notSupplied.push(`telemetry for ${someOf(telemetry.summary.missing)}`);
  return { groups: [group], observations };
}

/** Rows by the name that the designer knows them by, told apart by key where names repeat. */
function named(rows: readonly Row[], name: Formula | undefined): { row: Row; shown: string }[] {
  const nameOf = (row: Row): string => name?.name(row) || row.name;
  const uses = groupBy(rows, nameOf);
  return rows.map((row) => {
    const plain = nameOf(row);
    const shown = uses.get(plain)!.length > 1 && plain !== row.key ? `${plain} (${row.key})` : plain;
    return { row, shown };
  });
}

function telemetryOf(item: Item, config: GroupConfig, members: Member[], limits: Limits): Telemetry | undefined {
  const source = typeof config.telemetry === 'string' ? { table: config.telemetry } : config.telemetry;
  if (source && !(source.optional && !item.side.exported(source))) return openTelemetry(item, source, members, limits);
  item.notSupplied.push(`telemetry for ${item.name}`);
  return undefined;
}

/** One finding for all the rows that lack the same cell. */
function leftOut(item: Item, stat: Formula, blanks: Blank[]): Observation[] {
  return [...groupBy(blanks, ({ fault }) => fault.reason)].map(([reason, alike]) => {
    const [{ row, fault }] = alike as [Blank];
    const names = someOf(alike.map((blank) => blank.row.name));
    const message = `Left out of ${item.name}: ${names}. The formula "${stat.text}" has no value there, because ${reason}.`;
    const details = { ...at(row), message, fix: fault.problems[0]?.fix };
    return { finding: finding('review/no-value', details), about: [reason], size: alike.length };
  });
}

export function reviewGroup(item: Item, config: GroupConfig): Reviewed {
  const limits = limitsOf(item, config);
  const source = item.someRows(config);
  const stat = source.formula(config.stat, 'stat');
  const { table, better = 'higher' } = config;
  const heading: GroupResult = {
    name: item.name,
    table,
    stat: config.stat,
    better,
    method: 'refused',
    options: [],
    noValue: [],
  };
  const reason = mixedRoles(config, source);
  if (reason) {
    const group = { ...heading, reason };
    const fix = 'Name the column as "role" to split the group, or set role: false to compare all its rows.';
    return { groups: [group], observations: [refusal(item, group, fix)] };
  }

  const role = config.role ? source.formula(config.role, 'role') : undefined;
  const paid = item.selection(config.paid, 'paid', source.sheet);
  const locked = item.selection(config.locked, 'locked', source.sheet);
  const members: Member[] = [];
  const blanks: Blank[] = [];
  for (const { row: own, shown } of named(source.rows, config.name ? source.formula(config.name, 'name') : undefined)) {
    const row = { ...own, name: shown };
    try {
      const names = [shown, own.key, own.name, item.side.formerNames?.get(own.key) ?? own.key];
      members.push({ row, names, value: stat.number(row), paid: paid(own), locked: locked(own) });
    } catch (fault) {
      if (!(fault instanceof EmptyCell)) throw fault;
      // A sheet's heading or separator has a label and nothing else.
      const filled = Object.values(row.fields).filter((cell) => !isEmpty(cell));
      if (filled.length > 1 || source.sheet.columns.size <= 2) blanks.push({ row, fault });
    }
  }
  if (members.length === 0) {
    throw blanks[0]?.fault ?? item.fault(['stat'], `none of ${counted(source.rows.length, 'row')} has a value.`);
  }

  const context = { item, config, limits, stat, telemetry: telemetryOf(item, config, members, limits) };
  const roleOf = (row: Row): string => (role ? role.name(row) || 'no role' : '');
  const roles = [...groupBy(members, ({ row }) => roleOf(row))].map(([name, rivals]) => {
    const noValue = blanks.filter(({ row }) => roleOf(row) === name).map(({ row }) => row.name);
    return reviewRole(context, { ...heading, role: role && name, noValue }, rivals);
  });
  return {
    groups: roles.flatMap((reviewed) => reviewed.groups ?? []),
    observations: [...roles.flatMap((reviewed) => reviewed.observations), ...leftOut(item, stat, blanks)],
  };
}
