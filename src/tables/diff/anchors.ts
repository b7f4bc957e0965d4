import { valueOf } from '../nodes.ts';
import { fieldOf, type Spot } from '../spot.ts';
import { type Difference, spotOf } from './compare.ts';

const placeOf = (spot: Spot | undefined): string =>
  spot ? `${spot.table.file}:${spot.node.kind === 'scalar' ? spot.node.span[0] : `line ${spot.node.line}`}` : '';

/** An edit to an anchor shows again under each alias. Those become the list of who inherits it. */
export function foldAnchors(differences: readonly Difference[]): Difference[] {
  const isEcho = ({ before, after }: Difference): boolean =>
    [before, after].every((spot) => !spot || spot.via !== undefined);
  if (!differences.some(isEcho)) return [...differences];
  const sourceOf = ({ before, after }: Difference): string => `${placeOf(before)} ${placeOf(after)}`;
  const sources = new Map(differences.filter((one) => !isEcho(one)).map((one) => [sourceOf(one), one]));
  return differences.filter((difference) => {
    const source = isEcho(difference) ? sources.get(sourceOf(difference)) : undefined;
    if (!source) return true;
    const spot = spotOf(difference);
    const [before, after] = [valueOf(difference.before?.node), valueOf(difference.after?.node)];
    (source.echoes ??= []).push(difference);
    (source.inheritedBy ??= []).push({ entity: spot.owner.name, field: fieldOf(spot), before, after });
    return false;
  });
}
