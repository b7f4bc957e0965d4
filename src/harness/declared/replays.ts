import { Fault } from '../../shared/fault.ts';
import type { Metrics } from '../game.ts';
import { OutOfTime } from '../out-of-time.ts';
import type { DeclaredSource, Member } from './declared-source.ts';
import type { Sample } from './sample.ts';

export interface Mismatch {
  source: DeclaredSource;
  seed: number;
  /** The first that differs. There is none when the replay failed. */
  metric?: string;
}

function differing(a: Metrics, b: Metrics): string | undefined {
  return [...Object.keys(a), ...Object.keys(b)].sort().find((name) => a[name] !== b[name]);
}

/** Plays each sampled run on the game that reused it. */
export async function replay(sample: Sample): Promise<Mismatch[]> {
  const byGame = new Map<Member, { source: DeclaredSource; seed: number }[]>();
  for (const [source, seeds] of sample) {
    if (!byGame.has(source.game)) byGame.set(source.game, []);
    for (const seed of seeds) byGame.get(source.game)!.push({ source, seed });
  }
  const mismatches: Mismatch[] = [];
  const replayOn = async ([game, picks]: [Member, Mismatch[]]): Promise<void> => {
    const { metrics, error } = await game.play(picks.map(({ source, seed }) => ({ fixture: source.fixture, seed })));
    if (error && (error instanceof OutOfTime || !(error instanceof Fault))) throw error;
    for (const [index, played] of metrics.entries()) {
      const { source, seed } = picks[index]!;
      const metric = differing(source.circle.find(seed, game.id)?.metrics ?? {}, played);
      if (metric !== undefined) mismatches.push({ source, seed, metric });
      source.add(seed, played);
    }
    // The reused run ended and this one did not. Playing everything will report the failure itself.
    if (error) mismatches.push(picks[metrics.length]!);
  };
  await Promise.all([...byGame].map(replayOn));
  return mismatches.sort((a, b) => a.source.circle.key.localeCompare(b.source.circle.key) || a.seed - b.seed);
}
