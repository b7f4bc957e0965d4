// Reports with invented figures, for the renderers' tests and the browser's.

export const report = ({ method, ...rest } = {}) => ({
  schemaVersion: 1,
  verdict: 'pass',
  errors: [],
  changes: [],
  sweeps: [],
  bands: [],
  checks: [],
  diagnoses: [],
  reach: [],
  findings: [],
  runs: { played: 0, reused: 0 },
  ...rest,
  method: {
    command: 'check',
    config: 'targets/gate.yml',
    base: { ref: 'main', commit: '3f2a1c9'.padEnd(40, '0') },
    head: { ref: 'ghouls', commit: '9be04d2'.padEnd(40, '0') },
    seed: 7041,
    falseAlarm: 0.01,
    confidence: 0.9,
    thresholds: {},
    formulas: {},
    passes: [],
    notSupplied: [],
    whatIf: [],
    ...method,
  },
});

export const band = (fields = {}) => ({
  id: `playtests/${(fields.title ?? 'casual, won').replace(', ', '/')}`,
  title: 'casual, won',
  status: 'holds',
  kind: 'rate',
  share: true,
  min: 0.45,
  max: 0.65,
  tolerance: 0.05,
  runs: 400,
  estimate: 0.54,
  interval: [0.47, 0.61],
  base: { estimate: 0.5425, interval: [0.472, 0.613], runs: 400 },
  judge: 'sequential',
  file: 'targets/gate.yml',
  line: 22,
  causes: [],
  ...fields,
});

export const change = ({ entity = 'Ghoul', field = 'damage', ...fields } = {}) => ({
  file: 'data/enemies.csv',
  line: 14,
  address: `data/enemies.csv:${entity}.${field}`,
  entity,
  field,
  kind: 'changed',
  before: 12,
  after: 18,
  note: { status: 'not-supplied' },
  ...fields,
});

export const finding = (fields = {}) => ({
  rule: 'notes/silent',
  severity: 'warn',
  subject: 'Ghoul',
  message: 'The notes do not mention Ghoul damage 12 → 18.',
  file: 'data/enemies.csv',
  line: 14,
  ...fields,
});

const cause = change().address;
export const broken = band({
  status: 'broken',
  edge: 'min',
  estimate: 0.3125,
  interval: [0.243, 0.388],
  causes: [cause],
});

export function arena(roster) {
  const grid = (cell) => roster.map((_, i) => roster.map((_, j) => (i === j ? null : cell(i, j))));
  const rate = (i, j) => 0.5 + 0.45 * Math.sin(i - j);
  return {
    roster,
    duels: 1200,
    draws: 3,
    matrix: grid(rate),
    baseMatrix: grid((i, j) => rate(i, j) + (i === 0 && j === 1 ? 0.2 : i === 1 && j === 0 ? -0.2 : 0)),
    samples: grid(() => 200),
    shifts: [{ a: roster[1], b: roster[0], before: 0.68, after: 0.88, duels: 200 }],
    hardCounters: [{ winner: roster[2], loser: roster[0], rate: 0.09, duels: 200 }],
    unconfirmedCounters: 0,
    entries: roster.map((name) => ({ name, duels: 600, winRate: 0.5 })),
    notSupplied: [],
  };
}

export function review(name) {
  const option = (name, value, verdict, base = value) => ({
    ...{ name, value, verdict, address: `weapons.csv:${name}`, file: 'weapons.csv', line: 2, remarks: [], shown: true },
    ...{ distance: value / 106 - 1, base: { value: base, verdict } },
  });
  const point = (minute, demand, available, encounter) => ({
    minute,
    demand,
    available,
    margin: available - demand,
    encounter,
  });
  return {
    compared: true,
    groups: [
      {
        ...{ name: 'weapons', table: 'weapons.csv', stat: 'dps', better: 'higher', method: 'bands', noValue: [] },
        spread: { median: 106, mad: 10.5, madRatio: 0.099, watch: [95.4, 116.6], candidate: [79.5, 132.5] },
        options: [
          option(name, 148, 'dominant', 110),
          option('Hammer', 121, 'watch'),
          option('Spear', 104, 'fine'),
          option('Sling', 62, 'candidate-dead'),
        ],
      },
    ],
    curves: [
      {
        points: [point(0, 40, 160), point(5, 220, 160, name), point(15, 240, 250)],
        walls: [{ minute: 5, encounter: name, shape: 'spike' }],
      },
    ],
    checks: [],
  };
}

export const failing = () =>
  report({
    verdict: 'fail',
    changes: [
      change({ entity: 'Rat', field: 'hp', line: 2, before: 8, after: 7, note: { status: 'ok' } }),
      change({ note: { status: 'wrong-number' } }),
    ],
    bands: [
      band({ title: 'expert, won', min: 0.8, max: undefined, estimate: 0.91, interval: [0.85, 0.95], base: undefined }),
      band({
        title: 'rogue, won',
        status: 'undecided',
        edge: 'max',
        max: 0.57,
        estimate: 0.561,
        interval: [0.52, 0.6],
        runs: 2000,
        runsToSettle: 5200,
      }),
      broken,
      band({
        ...{ title: 'novice, died', status: 'inherited', edge: 'max', min: undefined, max: 0.1, line: 30 },
        ...{ estimate: 0.18, interval: [0.13, 0.24], base: { estimate: 0.18, interval: [0.13, 0.24], runs: 400 } },
        suggestion: 'accept: { upTo: 24%, why: "…" }',
      }),
      band({
        ...{
          title: 'deep, score',
          status: 'accepted',
          kind: 'mean',
          share: false,
          edge: 'min',
          min: 60,
          max: undefined,
        },
        ...{ estimate: 57.234, interval: [56.61, 57.86], base: undefined, tolerance: 1, line: 34 },
        accept: { upTo: 55, why: 'Tier 3 rework is next' },
      }),
    ],
    diagnoses: [
      {
        band: broken.id,
        kind: 'values',
        values: [{ address: cause, reverted: { estimate: 0.53, interval: [0.46, 0.6], runs: 400 } }],
        runs: 800,
      },
    ],
    reach: [
      {
        ...{ address: cause, scope: 'shared', touches: ['casual', 'expert'] },
        moved: [
          {
            id: 'playtests/expert/won',
            title: 'expert, won',
            share: true,
            change: { estimate: -0.04, interval: [-0.07, -0.01], runs: 400 },
          },
          {
            id: broken.id,
            title: broken.title,
            share: true,
            change: { estimate: -0.22, interval: [-0.28, -0.16], runs: 400 },
          },
        ],
      },
      { address: 'data/enemies.csv:Rat.hp', scope: 'uncovered', touches: [], moved: [] },
    ],
    findings: [
      finding({ rule: 'review/dead', message: 'Sling is dead.', trend: 'standing' }),
      finding({
        ...{
          rule: 'notes/wrong-number',
          message: 'The notes say 12 → 16; the data says 12 → 18.',
          file: 'NOTES.md',
          line: 3,
        },
        ...{ quote: '- Ghoul damage 12 → 16', suggestion: '- Ghoul damage 12 → 18' },
      }),
    ],
    runs: { played: 18400, reused: 400 },
    method: {
      replay: 'balance-gate check --base 3f2a1c9 --seed 7041',
      thresholds: { 'sampling.maxRuns': 2000 },
      formulas: { dps: 'damage / cooldown' },
      passes: [{ name: 'playtests', status: 'ran' }],
      notSupplied: ['telemetry'],
    },
  });

/** A report with `text` wherever a user's words can go. */
export const saying = (text) =>
  report({
    verdict: 'fail',
    errors: [{ message: text, fix: text, file: text, output: `${text}\n${text}`, replay: text }],
    changes: [
      change({
        entity: text,
        field: text,
        file: text,
        before: text,
        after: 'b',
        inheritedBy: [{ entity: text, field: text }],
      }),
    ],
    bands: [
      { ...broken, id: text, title: text, remarks: [text], suggestion: text, causes: [text] },
      band({ title: text, status: 'accepted', accept: { upTo: 0.3, why: text } }),
    ],
    checks: [{ id: text, command: text, status: 'broken', code: 1, output: text, file: text, causes: [] }],
    findings: [finding({ subject: text, message: text, quote: text, fix: text, suggestion: `${text}\n${text}` })],
    arena: arena([text, 'knight', 'mage']),
    review: review(text),
    method: {
      base: { ref: text },
      whatIf: [text],
      notSupplied: [text],
      thresholds: { [text]: text },
      formulas: { [text]: text },
      replay: text,
    },
  });
