import { drafted } from '../lines.ts';
import type { Statement } from '../text/outline.ts';
import { addTo } from './catalog.ts';
import type { Subject } from './subject.ts';

/**
 * Finds the lines that are drafted notes or suggested lines, word for word. They are true by construction, even where
 * an entity is called "12 → 18" or "Nerfed", so they are not parsed.
 */
export function verbatimNotes(
  statements: readonly Statement[],
  subjects: readonly Subject[],
): { noted: Map<Subject, Statement>; known: Set<Statement> } {
  const byText = new Map<string, Subject[]>();
  for (const subject of subjects) {
    const { alone, heading, bullet, row } = drafted(subject.change, subject.thing.title);
    for (const text of [alone, `${heading}\n${bullet}`, row]) addTo(byText, text, subject);
  }
  const noted = new Map<Subject, Statement>();
  const known = new Set<Statement>();
  for (const statement of statements) {
    const { parent, lines, isClaim } = statement;
    if (!isClaim || lines.length > 1) continue;
    const underHeading = `${parent?.lines[0]?.raw}\n${lines[0]?.raw}`;
    const text = byText.has(underHeading) ? underHeading : (lines[0]?.raw ?? '');
    const meant = byText.get(text);
    if (!meant) continue;
    known.add(statement);
    if (parent && text === underHeading) known.add(parent);
    for (const subject of meant.splice(0)) noted.set(subject, statement);
  }
  return { noted, known };
}
