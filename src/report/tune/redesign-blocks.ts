import { counted } from '../../shared/figures.ts';
import { commandLine } from '../../shared/shell.ts';
import type { Redesign, Resister, TuneResult } from '../../tune/result.ts';
import type { Block, Entry, Inline } from '../blocks.ts';
import { estimateText, headText, scaleOf, targetText } from '../estimates.ts';
import { statusWords } from '../sections/bands.ts';

function resisterLine(
  { band: id, title, entry, knobs, closest, blockedBy }: Resister,
  { before }: TuneResult,
): Inline[] {
  const band = before.find((each) => each.id === id);
  const name = { strong: entry ?? title };
  if (knobs.length === 0) return [name, ' is out, and no knob reaches it.'];
  if (blockedBy.length > 0) return [name, ` came back only by pushing out ${blockedBy.join(', ')}.`];
  const best =
    band && closest
      ? ` At best it came to ${estimateText(closest, scaleOf(band))}; the target is ${targetText(band)}.`
      : '';
  const verdict = entry === undefined ? '' : ', and needs a redesign';
  return [name, ` resists ${knobs.length === 1 ? 'its one knob' : `all ${knobs.length} knobs`}${verdict}.${best}`];
}

function redesignEntry({ name, kind, quote, rank, result, reason = '', breaks, patch }: Redesign): Entry {
  const title: Inline[] = [{ code: name }, kind ? ` (${kind})` : ''];
  if (!result)
    return { text: [...title, ': ', { status: 'Rejected', tone: 'bad' }], details: [`Quote: “${quote}”`, reason] };
  const broken =
    breaks.length === 0
      ? 'breaks no other band'
      : `breaks ${counted(breaks.length, 'other band')}: ${breaks.slice(0, 5).join(', ')}`;
  return {
    text: [`${rank}. `, ...title, ': ', statusWords[result.status], ` at ${headText(result)}, and ${broken}`],
    details: [`Lore: “${quote}”`, ...(patch ? [{ verbatim: patch }] : [])],
  };
}

/** The bands that resist, and under each entry its redesigns, which wait for a person to pick one. */
export function resisterBlocks(result: TuneResult): Block[] {
  return result.resisting.flatMap((resister): Block[] => {
    const line = resisterLine(resister, result);
    const redesigns = result.redesigns.filter(({ entry }) => entry === resister.entry);
    if (redesigns.length === 0) {
      const advice =
        resister.entry === undefined || result.status === 'running'
          ? ''
          : ' No redesign was tried: list some under redesign.candidates.';
      return [{ kind: 'paragraph', text: [...line, advice] }];
    }
    const best = redesigns.find(({ rank }) => rank === 1);
    const pick = best && commandLine(['balance-gate', 'tune', '--pick', best.name]);
    return [
      { kind: 'paragraph', text: line },
      { kind: 'entries', entries: redesigns.map(redesignEntry) },
      ...(pick
        ? [
            {
              kind: 'paragraph' as const,
              text: ['None is in the patch. To approve one, pick it by name: ', { code: pick }],
            },
          ]
        : []),
    ];
  });
}
