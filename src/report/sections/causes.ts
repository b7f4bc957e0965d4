import type { BandResult, Figure } from '../../bands/result.ts';
import type { Diagnosis, Reach } from '../../causes/result.ts';
import { counted } from '../../shared/figures.ts';
import { listed } from '../../shared/lists.ts';
import type { Change } from '../../tables/change.ts';
import { joined, type Block, type Inline, type Line } from '../blocks.ts';
import { figureText, scaleOf, shiftText } from '../estimates.ts';
import type { Report } from '../report.ts';
import { withStatus } from '../tally.ts';
import { changeLine } from './changes.ts';

const mostValues = 5;

const label = (text: string): Inline[] => [{ strong: `${text}:` }, ' '];

function valueLine(address: string, report: Report): Inline[] {
  const change = report.changes.find((candidate) => candidate.address === address);
  return change ? changeLine(change) : [{ code: address }];
}

/** Causes that come with no measurement, as those of a check do. */
export function namedCauses(addresses: readonly string[], report: Report): Line[] {
  if (addresses.length === 0) return [];
  const values: Line[] = addresses.slice(0, mostValues).map((address) => valueLine(address, report));
  if (addresses.length > mostValues) values.push(`and ${addresses.length - mostValues} more`);
  return [[...label('Cause'), ...joined(values, '; '), '.']];
}

function diagnosisLines(
  { kind, values, reverted, files = [], runs }: Diagnosis,
  band: BandResult,
  report: Report,
): Line[] {
  const gives = (what: string, figure = reverted): string =>
    figure ? ` Reverting ${what} gives ${figureText(figure, scaleOf(band))}.` : '';
  if (kind === 'code') {
    const changed = files.length > 0 ? ` Other changed files: ${listed(files, mostValues)}.` : '';
    return [[...label('Cause'), `code, not a table value.${gives('every table change')}${changed}`]];
  }
  const each = values
    .slice(0, mostValues)
    .map((value) => [
      ...valueLine(value.address, report),
      `.${value.reverted ? gives('it alone', value.reverted) : ''}`,
    ]);
  const rest = values.length > mostValues ? [`And ${counted(values.length - mostValues, 'more value')}.`] : [];
  if (kind === 'unknown') {
    const suspects = values.length > 0 ? ' The suspects:' : '';
    return [
      [...label('Cause'), `no value was singled out${runs > 0 ? ` in ${counted(runs, 'run')}` : ''}.${suspects}`],
      ...each,
      ...rest,
    ];
  }
  const [only] = values;
  if (only && values.length === 1) {
    return [
      [...label('Cause'), ...valueLine(only.address, report), `.${gives('it alone', only.reverted ?? reverted)}`],
    ];
  }
  const count = counted(values.length, 'value');
  const lead =
    kind === 'together'
      ? `${count} that break it only together, so reverting any one is enough.`
      : `${count}.${gives(values.length === 2 ? 'both' : 'all of them')}`;
  return [[...label('Cause'), lead], ...each, ...rest];
}

/** Why a band broke, with the measured effect of each revert. */
export function causeLines(band: BandResult, report: Report): Line[] {
  const diagnosis = report.diagnoses.find((candidate) => candidate.band === band.id);
  if (!diagnosis) return namedCauses(band.causes, report);
  return [...diagnosisLines(diagnosis, band, report), ...(diagnosis.remark ? [diagnosis.remark] : [])];
}

/** The one changed value that broke every broken band, when there are several. It is then named only once. */
export function sharedCause({ bands, checks, diagnoses, changes }: Report, leastBands = 2): Change | undefined {
  const causes = withStatus(bands, 'broken').map(({ id }) => {
    const found = diagnoses.find(({ band }) => band === id);
    return found?.kind === 'values' && found.values.length === 1 ? found.values[0]?.address : undefined;
  });
  if (causes.length < leastBands || new Set(causes).size > 1 || withStatus(checks, 'broken').length > 0)
    return undefined;
  return causes[0] === undefined ? undefined : changes.find(({ address }) => address === causes[0]);
}

export function sharedCauseBlocks(report: Report): Block[] {
  const cause = sharedCause(report);
  const count = withStatus(report.bands, 'broken').length;
  const lead = label(`Cause of ${count === 2 ? 'both' : `all ${count}`} broken bands`);
  return cause ? [{ kind: 'paragraph', text: [...lead, ...changeLine(cause), '.'] }] : [];
}

/** What is left to say of one band under a shared cause. */
export function revertText(band: BandResult, report: Report): string {
  const { values, reverted, remark } = report.diagnoses.find((candidate) => candidate.band === band.id) ?? {};
  const figure = values?.[0]?.reverted ?? reverted;
  return (figure ? ` Reverted: ${figureText(figure, scaleOf(band))}.` : '') + (remark ? ` ${remark}` : '');
}

/** With no interval to say how exact it is, a shift over many runs is given to two digits. */
function roughly(change: Figure): Figure {
  return change.interval || change.runs === 1
    ? change
    : { ...change, estimate: Number(change.estimate.toPrecision(2)) };
}

/** What moved with one changed value, leaving out the bands that already name it as their cause. */
export function reachLines({ address, scope, touches, moved }: Reach, { bands, arena }: Report): string[] {
  if (scope === 'uncovered') return ['Reach: it altered no run, so the playtests do not cover it.'];
  if (scope === 'unknown')
    return [
      'Reach: not measured. Either causes.reachRuns ran out first, or the game does not run with it reverted alone.',
    ];
  const others = moved.filter(({ id }) => !bands.some((band) => band.id === id && band.causes.includes(address)));
  // The bare name would seem to deny that the entry's opponents moved too.
  const places = touches.map((name) => (arena?.roster.includes(name) ? `${name}'s duels` : name));
  const where = places.length > 0 ? ` (${listed(places, mostValues)})` : '';
  const isIdle = moved.length === 0 && !bands.some(({ causes }) => causes.includes(address));
  const verb = others.length < moved.length ? 'Also moved' : 'Moved';
  return [
    `Reach: ${scope}${where}.${isIdle ? ' No band moved measurably.' : ''}`,
    ...others
      .slice(0, mostValues)
      .map(
        ({ title, share, change }) =>
          `${verb} ${title} by ${shiftText(roughly(change), { share })} over ${counted(change.runs, 'run')}.`,
      ),
    ...(others.length > mostValues ? [`And ${others.length - mostValues} more, which the JSON report lists.`] : []),
  ];
}
