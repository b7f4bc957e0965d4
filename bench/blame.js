// How often a change fails, by what it did to the game. Every edit reshuffles the dice.
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url, { interopDefault: false });
const { changes, outcomesOf } = await jiti.import('../test/stats/changes.ts');
const trials = Number(process.argv[2] ?? 1000);

for (const [name, change] of Object.entries(changes)) {
  const [, maxRuns, , [least, most]] = change;
  const count = maxRuns < 100 ? 20 * trials : trials;
  const [fails, unjudged] = await outcomesOf(change, count);
  const isMet = least <= fails && fails <= most;
  const [failed, refused] = [fails, unjudged].map((share) => Math.round(share * count));
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${name}: ${failed} of ${count} fail, and ${refused} give exit 2`);
  if (!isMet) process.exitCode = 1;
}
