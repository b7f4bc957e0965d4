import type { Claim } from './claims.ts';
import type { Direction } from './vocabulary.ts';

/** Git's subject for a revert quotes the commit that it undoes. Two of them cancel out. */
export function unquoteRevert(line: string): { text: string; isUndone: boolean } {
  const quotes = /^(?:Revert "){1,8}/.exec(line)?.[0] ?? '';
  return { text: line.slice(quotes.length), isUndone: (quotes.length / 'Revert "'.length) % 2 === 1 };
}

export function opposite(direction: Direction): Direction {
  return { ...direction, sign: direction.sign === 1 ? -1 : 1 };
}

/** What undoing a claim says. Only an old and a new number can be turned round exactly, so other figures are dropped. */
export function undone(claim: Claim): Claim {
  const { direction, intent, manner, event, figure } = claim;
  return {
    ...claim,
    direction: direction && opposite(direction),
    intent: intent && (intent === 1 ? -1 : 1),
    manner: manner ?? 'plain',
    event: event && (event === 'added' ? 'removed' : 'added'),
    figure: figure?.kind === 'pair' ? { ...figure, from: figure.to, to: figure.from, step: undefined } : undefined,
  };
}
