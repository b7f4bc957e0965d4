// Prints weapon telemetry from simulated play. From the repository root:
//   npx jiti examples/crypt/design/simulate-telemetry.ts > examples/crypt/design/telemetry.csv
import { folderSnapshot } from '../../../src/git/folder.ts';
import { loadTables } from '../../../src/tables/load.ts';
import { plainOf } from '../../../src/tables/plain.ts';
import { Dice } from '../sim/dice.ts';
import { delve } from '../sim/dungeon.ts';
import { rowsOf } from '../sim/tables.ts';

const runs = 12_000;

const { tables } = await loadTables(await folderSnapshot('.'), [
  'examples/crypt/balance.json',
  'examples/crypt/data/*.csv',
]);
const data = Object.fromEntries(tables.map((table) => [table.file, plainOf(table)]));
const weapons = rowsOf(data, 'weapons').map(({ name }) => ({ name, picks: 0, wins: 0 }));
const dice = new Dice(0);

// A casual player keeps a weapon until it lets them down.
let weapon = dice.pick(weapons);
for (let seed = 1; seed <= runs; seed++) {
  weapon.picks++;
  if (delve(data, { mistakes: 0.3, weapon: weapon.name }, seed).won) weapon.wins++;
  else weapon = dice.pick(weapons);
}

console.log('option,picks,matches,wins');
for (const { name, picks, wins } of weapons) console.log([name, picks, picks, wins].join());
