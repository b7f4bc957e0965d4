import { harnessRules } from '../../config/sections/harness.ts';
import { type Finding, findingsOf } from '../../shared/finding.ts';
import { digest } from '../digest.ts';
import type { Fixture } from '../game.ts';
import type { RunSet } from '../store/run-set.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { Circle } from './circle.ts';
import { DeclaredSource, type Member } from './declared-source.ts';
import { type Mismatch, replay } from './replays.ts';
import { type Sample, sampleOf } from './sample.ts';

const finding = findingsOf(harnessRules);

/** One declaration, for one version of the game's code. */
interface Declaration {
  key: string;
  shelf: Shelf;
  /** Why it is void. */
  refuted?: Finding;
  runsOf: (game: string, fixture: string) => RunSet;
  isTrusted: () => boolean;
}

/** Reuses runs across games on the strength of declarations, and only inside `verified`, where that is put to the test. */
export class Trust {
  private readonly declarations = new Map<string, Declaration>();
  private readonly circles = new Map<string, DeclaredSource[]>();
  private readonly sources = new Map<DeclaredSource, Declaration>();
  private verifying = 0;
  private broken = false;

  constructor(
    private readonly store: Store,
    private readonly replayAll: boolean,
  ) {}

  /** `reach` stands for the table values that the fixture is declared to depend on. */
  source(
    game: Member,
    fixture: Fixture,
    keys: { runtime: string; frame: string; fixture: string; reach: string },
  ): DeclaredSource {
    const declaration = this.declaration(keys.runtime, keys.frame, fixture);
    const { shelf, runsOf, isTrusted } = declaration;
    const key = digest(keys.frame + keys.fixture + keys.reach);
    const known = this.circles.get(key) ?? [];
    let source = known.find((other) => other.game.id === game.id);
    if (source) return source;
    const circle = known[0]?.circle ?? new Circle(key, shelf, keys.fixture, runsOf);
    source = new DeclaredSource(game, fixture, circle, runsOf(game.id, keys.fixture), this.store.counts, isTrusted);
    this.circles.set(circle.key, known.concat(source));
    this.sources.set(source, declaration);
    return source;
  }

  async verified<T>(work: () => Promise<T>): Promise<{ result: T; findings: Finding[] }> {
    this.verifying++;
    let result = await work().finally(() => this.verifying--);
    const doubtful = [...this.sources.keys()].filter((source) => source.taken.size > 0 && !this.wasChecked(source));
    const mismatches = await replay(this.sample(doubtful));
    if (mismatches.length === 0) {
      for (const { circle, game } of doubtful) circle.note(game.judged ? 'checked' : 'glimpsed', game.id);
    } else if (mismatches.every(isOfBrokenCopy)) {
      for (const { source } of mismatches) source.game.fails = true;
      for (const source of doubtful) if (source.game.fails) source.forget();
      return this.verified(work);
    } else {
      this.refute(mismatches.filter((mismatch) => !isOfBrokenCopy(mismatch)));
      result = await work();
    }
    const refuted = [...this.declarations.values()].flatMap((declaration) => declaration.refuted ?? []);
    return { result, findings: refuted.sort((a, b) => a.subject.localeCompare(b.subject, 'en')) };
  }

  private declaration(runtime: string, frame: string, { scenario, uses, roster }: Fixture): Declaration {
    const name = JSON.stringify([frame, scenario, uses, roster?.table]);
    if (!this.declarations.has(name)) {
      const { store } = this;
      const key = digest(name);
      const shelf = store.shelf(runtime, `frame ${frame}`);
      const [refuted] = shelf.stored(key).sort();
      const declaration: Declaration = {
        key,
        shelf,
        refuted: refuted ? (JSON.parse(refuted) as Finding) : undefined,
        runsOf: (game, fixture) => store.runs(store.shelf(runtime, game), fixture),
        isTrusted: () => this.verifying > 0 && !this.broken && !declaration.refuted,
      };
      this.declarations.set(name, declaration);
    }
    return this.declarations.get(name)!;
  }

  private wasChecked({ circle, game }: DeclaredSource): boolean {
    if (this.replayAll) return false;
    return circle.has('checked', game.id) || (!game.judged && circle.has('glimpsed', game.id));
  }

  private sample(doubtful: readonly DeclaredSource[]): Sample {
    if (this.replayAll) return new Map(doubtful.map((source) => [source, [...source.taken].sort((a, b) => a - b)]));
    // The verdict rests on the head and the base, so copies must not thin their sample.
    const strata = [true, false].map((judged) =>
      sampleOf(
        doubtful.filter(({ game }) => game.judged === judged),
        judged,
      ),
    );
    return new Map(strata.flatMap((stratum) => [...stratum]));
  }

  /** Voids the declarations at fault for as long as the code stays the same, and all others for this command. */
  private refute(mismatches: readonly Mismatch[]): void {
    this.broken = true;
    for (const source of this.sources.keys()) source.forget();
    for (const mismatch of mismatches) {
      const declaration = this.sources.get(mismatch.source)!;
      if (declaration.refuted) continue;
      declaration.refuted = falseReuse(mismatch);
      declaration.shelf.add(declaration.key, JSON.stringify(declaration.refuted));
    }
    this.store.save();
  }
}

/** Half a change can be no game at all, as when a check at loading refuses it. That is no fault of a declaration. */
function isOfBrokenCopy({ source, metric }: Mismatch): boolean {
  return metric === undefined && !source.game.judged;
}

function falseReuse({ source: { fixture }, seed, metric }: Mismatch): Finding {
  const declared = [fixture.uses && '"uses"', fixture.roster && 'arena.independent'].filter(Boolean).join(' or ');
  const outcome = metric === undefined ? 'failed' : `gave another "${metric}"`;
  return finding('harness/false-reuse', {
    subject: fixture.duel ? fixture.scenario : fixture.label,
    message:
      `"${fixture.label}" with seed ${seed} was reused because of ${declared}, but ${outcome} when replayed. ` +
      'That reuse is void, and the verdict rests on runs that were played.',
    fix: `Correct ${declared} to cover every value that the run reads. If it does, the game has chance outside its seed.`,
  });
}
