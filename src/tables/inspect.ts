import type { Files } from '../shared/files.ts';
import type { Finding } from '../shared/finding.ts';
import { duplicates } from './accidents/duplicates.ts';
import { abridged, type Flaw, withTrend } from './accidents/finding.ts';
import { ambiguousNumbers, editedCaptions, raggedRows, resaved, unknownKey } from './accidents/grids.ts';
import { compileSchema, schemaBreaches } from './accidents/schema.ts';
import { emptied, slips } from './accidents/slips.ts';
import { type History, undoneCommits } from './accidents/undone.ts';
import type { Change } from './change.ts';
import { isUnchanged } from './diff/differences.ts';
import { changeWeight, keptBy } from './limits.ts';
import type { Table } from './tree.ts';

interface Inspection {
  before?: readonly Table[];
  after: readonly Table[];
  changes: readonly Change[];
  /** The head's files, for schemas. */
  files?: Files;
  history?: History;
}

type Check = (table: Table, base?: Table) => Flaw[];

/** Structural faults, each set against the base, and changes that look like accidents. */
export async function inspectTables({ before, after, changes, files, history }: Inspection): Promise<Finding[]> {
  const olds = new Map(before?.map((table) => [table.file, table]));
  // A renamed file brings its old faults along.
  const kept = new Set(after.map(({ file }) => file));
  const gone = before?.filter(({ file }) => !kept.has(file)) ?? [];
  const inUse = keptBy(before ?? [], after) + changes.length * changeWeight;
  const schemas = new Map<string, Check>();
  const findings: Finding[][] = [slips(changes, after)];

  for (const table of after) {
    const old = olds.get(table.file);
    const { schema } = table.options;
    if (schema !== undefined && files && !schemas.has(schema)) {
      const validate = await compileSchema(schema, files, table.file);
      schemas.set(schema, (side) => schemaBreaches(side, validate));
    }
    const checks: Check[] = [duplicates, raggedRows, ambiguousNumbers, schemas.get(schema ?? '') ?? (() => [])];
    for (const check of checks) {
      const flaws = check(table, old);
      if (flaws.length === 0) continue;
      const known = isUnchanged(old, table) ? flaws : (old ? [old] : gone).flatMap((side) => check(side));
      findings.push(withTrend(flaws, before && known));
    }
    findings.push(unknownKey(table), old ? [...resaved(old, table), ...editedCaptions(old, table)] : []);
    const own = changes.filter(({ file }) => file === table.file);
    findings.push(emptied(table, own));
    if (history && old && own.length > 0) findings.push(await undoneCommits(table, own, history, inUse));
  }
  return abridged(findings.flat());
}
