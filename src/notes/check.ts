import type { NotesConfig } from '../config/sections/notes.ts';
import { percent } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import { total } from '../shared/total.ts';
import type { Change, Sweep } from '../tables/change.ts';
import { countMatches } from '../tables/count-matches.ts';
import type { Table } from '../tables/tree.ts';
import { type Lapse, citation, lapseFindings, phantomFinding, tooBroadFinding } from './findings.ts';
import { memoryFor } from './limits.ts';
import { judgeMentions } from './match/by-mention.ts';
import { judgeWords } from './match/by-word.ts';
import { catalogOf } from './match/catalog.ts';
import { doubtCompanions } from './match/companions.ts';
import { doubtSilence } from './match/leftovers.ts';
import { linker } from './match/links.ts';
import { tieLooseEnds } from './match/loose-ends.ts';
import { phantomsOf } from './match/phantoms.ts';
import { Rulings } from './match/rulings.ts';
import { subjectsOf } from './match/subject.ts';
import { applyTickRate } from './match/ticks.ts';
import { confirmFigures } from './match/true-figures.ts';
import { verbatimNotes } from './match/verbatim.ts';
import { accuseFigures } from './match/wrong-figures.ts';
import { type Intent, intentsOf } from './outcomes.ts';
import type { NoteVerdict } from './result.ts';
import { settingsOf, tolerancesOf } from './settings.ts';
import type { NoteSource } from './sources.ts';
import { claimsOf } from './text/claims.ts';
import { outline } from './text/outline.ts';

export interface NotesInput {
  changes: readonly Change[];
  sweeps: readonly Sweep[];
  before: readonly Table[];
  after: readonly Table[];
  sources: readonly NoteSource[];
  config?: NotesConfig;
}

export interface NotesResult {
  supplied: boolean;
  /** One for each change, in the same order. */
  verdicts: NoteVerdict[];
  findings: Finding[];
  /** The buffs and nerfs that the notes announce, for `contradictions`. */
  claims: Intent[];
}

/** Holds the patch notes against the changes. */
export function checkNotes(input: NotesInput): NotesResult {
  const { changes, sweeps, config } = input;
  const notSupplied: NotesResult = {
    supplied: false,
    verdicts: changes.map(() => ({ status: 'not-supplied' })),
    findings: [],
    claims: [],
  };
  const reserve = memoryFor(input, input.sources);
  // Each cell of a Markdown table is a statement of its own, as a line is.
  for (const { text } of input.sources) reserve(countMatches(text, /\r\n?|[\n|]/g), 'line');
  const statements = input.sources.flatMap(outline);
  if (!statements.some((statement) => statement.isClaim)) return notSupplied;

  reserve(changes.length, 'change');
  const claimed = statements.flatMap(({ isClaim, lines }) => (isClaim ? lines : []));
  reserve(total(claimed.map(({ text }) => countMatches(text, /\p{L}+|\d+/gu))), 'word');

  const [settings, tolerances] = [settingsOf(config), tolerancesOf(config)];
  const catalog = catalogOf(input, changes, settings, reserve);
  const subjects = subjectsOf(changes, sweeps, catalog, settings);
  const { noted, known } = verbatimNotes(statements, subjects);
  const claims = claimsOf(statements, catalog.nameAt, (statement) => statement.isClaim && !known.has(statement));
  const readings = claims.map(linker(subjects, catalog, settings, tolerances));

  const rulings = new Rulings(noted);
  confirmFigures(readings, rulings, tolerances);
  applyTickRate(readings, rulings);
  accuseFigures(readings, rulings);
  judgeWords(readings, rulings, tolerances);
  judgeMentions(readings, rulings);
  const phantoms = phantomsOf(readings, subjects, rulings, catalog).filter(
    ({ cell }) => !cell || !settings.isIgnored(cell),
  );

  const unreal = new Set(phantoms.map(({ claim }) => claim));
  const real = readings.filter(({ claim }) => !unreal.has(claim));
  tieLooseEnds(real, rulings, tolerances);
  doubtCompanions(real, rulings, tolerances);
  doubtSilence(real, rulings, tolerances);

  // Every pull request has a title, and most have a template. Those are notes only if they speak of the tables.
  const isWritten = statements.some(
    ({ isClaim, isFurniture, source }) => isClaim && !(isFurniture && source.kind === 'pull-request'),
  );
  const isSpokenOf =
    noted.size > 0 ||
    phantoms.length > 0 ||
    subjects.some((subject) => (rulings.of(subject)?.status ?? 'unclear') !== 'unclear');
  if (!isWritten && !isSpokenOf) return notSupplied;

  const lapses: Lapse[] = [];
  const verdicts = subjects.map((subject): NoteVerdict => {
    const [statement, ruling] = [noted.get(subject), rulings.of(subject)];
    if (statement && ruling?.ground !== 'conflict')
      return { status: 'ok', ...citation({ statement, line: statement.lines[0]?.line ?? 0 }) };
    if (!subject.needsNote && ruling?.status !== 'ok') return { status: 'ok' };
    if (ruling?.status !== 'ok' && ruling?.status !== 'unclear') lapses.push({ subject, ruling });
    return ruling ? { status: ruling.status, ...citation(ruling.claim) } : { status: 'silent' };
  });

  const findings = [
    lapseFindings(lapses),
    phantoms.map(phantomFinding),
    tooBroadFinding(readings.filter((reading) => reading.cutShort).map((reading) => reading.claim)),
  ].flat();
  return { supplied: true, verdicts, findings, claims: intentsOf(readings) };
}

/** The settings in force, for the report's Method. */
export function noteThresholds(config?: NotesConfig): Record<string, number | string> {
  const { largeChange, rounding, roughly, strict } = tolerancesOf(config);
  return {
    'notes.largeChange': percent(largeChange),
    'notes.rounding': percent(rounding),
    'notes.roughly': percent(roughly),
    'notes.strict': String(strict),
  };
}
