// Loaded into the CLI with --import. It makes something happen just before the CLI renames a draft to the file named in
// BEFORE_RENAME, a moment too short to hit from outside. INTERFERE holds the code, which runs once.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const rename = fs.renameSync;
let isDone = false;
fs.renameSync = (from, to) => {
  if (!isDone && to.endsWith(process.env.BEFORE_RENAME)) {
    isDone = true;
    new Function('fs', process.env.INTERFERE)(fs);
  }
  rename(from, to);
};
syncBuiltinESMExports();
