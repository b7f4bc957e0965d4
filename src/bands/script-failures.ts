// An exit code cannot show whether a script that already failed has got worse, so what it printed is compared.

const crash =
  /Cannot find (module|package)|ModuleNotFoundError|ImportError|ENOENT|FileNotFoundError|No such file|can't open file|command not found|not a git repository|[Mm]issing script|No rule to make target|\b(Type|Reference|Syntax|Name|Attribute)Error\b|could not compile|\[(build|setup) failed\]/;
const failure = /fail|error|assert|panic|not ok|[✗✖✘×]/i;
const success = /^\W*(ok|pass(ed|ing)?|=== RUN|Subtest)\b|[✓✔]/i;
/** Durations, clock times, addresses and the line numbers of a stack differ between two runs of one failure. */
const incidental =
  /\d[\d.]*\s?(ms|s|secs?|seconds?|µs|ns)\b|duration_ms:? [\d.]+|\d\d:\d\d:\d\d[\d.]*|0x[\da-f]+|(?<=\.\w+):\d+(:\d+)?|\bline \d+|^not ok \d+/gi;

/** The line which shows that a script stopped before it could judge anything, if there is one. */
export function crashIn(log: string): string | undefined {
  return log
    .split('\n')
    .find((line) => crash.test(line) && !success.test(line))
    ?.trim();
}

function linesOf(log: string): string[] {
  const lines = log.split('\n').map((line) => line.trim().replace(incidental, ''));
  return lines.filter((line) => /\p{L}|\d/u.test(line) && (failure.test(line) || !success.test(line)));
}

/** The lines of `lines` that `others` has not, or has fewer times. */
function beyond(lines: readonly string[], others: readonly string[], keyOf = (line: string): string => line): string[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return lines.filter((line) => left.set(keyOf(line), (left.get(keyOf(line)) ?? 0) - 1).get(keyOf(line))! < 0);
}

/** How a script's failure on the head stands to its failure on the base, with the line that shows it. */
export function compareFailures(
  head: { code: number; log: string },
  base: { code: number; log: string },
): { trend: 'worse' | 'unclear' | 'no worse'; line?: string } {
  const [now, before] = [linesOf(head.log), linesOf(base.log)];
  const wordsOf = (line: string): string => line.replace(/-?\d[\d.]*/g, '#');
  const added = beyond(now, before, wordsOf);
  const line = added.find((each) => failure.test(each));
  if (line !== undefined || head.code > base.code) return { trend: 'worse', line };
  // With a failure mended, the counts in a summary change too.
  const isMended = added.length === 0 && beyond(before, now, wordsOf).some((each) => failure.test(each));
  const [other] = isMended ? [] : beyond(now, before);
  return other === undefined ? { trend: 'no worse' } : { trend: 'unclear', line: other };
}

export function failsAlike(first: { code: number; log: string }, second: { code: number; log: string }): boolean {
  return first.code === second.code && linesOf(first.log).sort().join() === linesOf(second.log).sort().join();
}
