import type { Problem } from '../../shared/fault.ts';
import type { Block, Detail, Entry } from '../blocks.ts';

function problemEntry({ message, fix, file, line, output, replay }: Problem): Entry {
  const [first = '', ...rest] = message.trim().split('\n');
  const details: Detail[] = rest.length > 0 ? [{ verbatim: rest.join('\n') }] : [];
  if (fix) details.push([{ strong: 'Fix:' }, ' ', fix]);
  if (output?.trim()) details.push({ strong: 'Last output:' }, { verbatim: output });
  if (replay) details.push([{ strong: 'Replay:' }, ' ', { code: replay }]);
  const place = file === undefined || (!line && first.startsWith(`${file} `)) ? [] : [{ place: { file, line } }, ': '];
  return { text: [{ status: 'Error', tone: 'bad' }, ' ', ...place, first], details };
}

/** Why a command could not do its job: place, cause, fix, the game's last output and how to see it again. */
export function problemBlocks(problems: readonly Problem[]): Block[] {
  return problems.length > 0 ? [{ kind: 'entries', entries: problems.map(problemEntry) }] : [];
}
