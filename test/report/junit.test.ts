import { expect, test } from '@jest/globals';
import { parseXml } from '@rgrove/parse-xml';
import { renderJunit } from '../../src/report/render.ts';
import { broken, failing, finding, report } from './samples.js';

const elements = (node) => node.children.filter((child) => child.name);
const casesOf = (xml) => elements(parseXml(xml).root).flatMap(elements);
const outcomes = (xml) =>
  Object.fromEntries(casesOf(xml).map((entry) => [entry.attributes.name, elements(entry)[0].name]));

test('a broken band fails with its cause, and nothing unsettled counts as a pass', () => {
  const xml = renderJunit(failing());
  expect(outcomes(xml)).toMatchObject({
    'playtests/casual/won': 'failure',
    'playtests/expert/won': 'system-out',
    'playtests/rogue/won': 'skipped',
    'playtests/novice/died': 'skipped',
  });
  expect(parseXml(xml).root.attributes).toMatchObject({ tests: `${casesOf(xml).length}`, failures: '1', errors: '0' });
  expect(casesOf(xml).find((entry) => entry.attributes.name === broken.id).text).toContain(
    'Cause: Ghoul damage 12 → 18',
  );
});

test('findings of one name stay apart, and a standing error does not fail', () => {
  const findings = [finding({ severity: 'error' }), finding({ severity: 'error', trend: 'standing' })];
  expect(outcomes(renderJunit(report({ verdict: 'fail', findings })))).toMatchObject({
    'notes/silent: Ghoul': 'failure',
    'notes/silent: Ghoul (2)': 'skipped',
  });
});

test("a band follows the level that the config's rules give its status", () => {
  const findings = [finding({ rule: 'band/broken', subject: broken.id, severity: 'warn' })];
  expect(outcomes(renderJunit(report({ verdict: 'warn', bands: [broken], findings })))).toEqual({
    ran: 'system-out',
    [broken.id]: 'skipped',
  });
});
