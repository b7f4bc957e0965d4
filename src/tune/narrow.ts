import type { Knob } from './knobs.ts';
import { editsOf, notchAt, type Setting, valueIn, withMoves } from './setting.ts';
import type { Workshop } from './workshop.ts';

/** Rules out a knob's values beyond `last`, as seen from `from`. */
function stopAt(knob: Knob, from: number, refused: number, last: number): void {
  if (refused > from) knob.max = Math.min(knob.max, last);
  else knob.min = Math.max(knob.min, last);
}

/** Takes one knob back as far as a rule or a script demands, and keeps it from going there again. */
export async function narrowed(shop: Workshop, setting: Setting): Promise<Setting> {
  const passes = async (knob: Knob, value: number): Promise<boolean> =>
    (await shop.objection(editsOf(withMoves(setting, [[knob, value]])))) === undefined;
  const knobs = [...setting.keys()];
  let culprit: Knob | undefined;
  for (const knob of knobs) if (!culprit && (await passes(knob, knob.origin))) culprit = knob;
  // Where several are at fault, one that is at fault alone will do.
  for (const knob of knobs) {
    if (!culprit && (await shop.objection([{ address: knob.address, value: valueIn(setting, knob) }]))) culprit = knob;
  }
  culprit ??= knobs[0]!;
  let [good, bad] = [culprit.origin, valueIn(setting, culprit)];
  for (;;) {
    const middle = notchAt(culprit, (good + bad) / 2);
    if ((middle - good) * (bad - middle) <= 0) break;
    if (await passes(culprit, middle)) good = middle;
    else bad = middle;
  }
  stopAt(culprit, culprit.origin, bad, good);
  return withMoves(setting, [[culprit, good]]);
}
