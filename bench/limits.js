// Runs inputs just under each stated limit, and prints their peak memory against 2 GB. Each starts past its limit, and is
// cut down by the figures in the refusal. All cases take about an hour: `node bench/limits.js 'yaml|notes'` picks some.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { cli, project, show } from './project.js';

const stats = 'hp mana armor speed damage range cost level weight cooldown'.split(' ');
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const mapped = (shapes, wrap) =>
  Object.fromEntries(Object.entries(shapes).map(([name, write]) => [name, (n, v) => wrap(write(n, v))]));

// A shape writes about `n` values. `v(at, most)` gives the number for a place.
const units = (n, v, mark, field, between, row) =>
  times(n / 12, (at) => {
    const names = [field('id', `${mark}unit${at}${mark}`), field('name', `${mark}Unit ${at}${mark}`)];
    return row([...names, ...stats.map((stat, column) => field(stat, v(at * 10 + column, 900)))].join(between), at);
  });
const digits = (n, v, write) => times(n, (at) => write(v(at, 8), `k${at.toString(36)}`));
const [colon, equals] = [(key, value) => `${key}: ${value}`, (key, value) => `${key} = ${value}`];

const json = {
  rows: (n, v) =>
    `[${units(
      n,
      v,
      '"',
      (key, value) => `"${key}":${value}`,
      ',',
      (row) => `{${row}}`,
    ).join(',\n')}]`,
  list: (n, v) => `[${digits(n, v, String)}]`,
  short: (n, v) => `[${digits(n / 2, v, (digit) => `{"a":${digit}}`)}]`,
  wide: (n, v) => `{${digits(n, v, (digit, key) => `"${key}":${digit}`)}}`,
};
const yaml = {
  rows: (n, v) => units(n, v, '', colon, '\n  ', (row) => `- ${row}\n`).join(''),
  list: json.list,
  short: (n, v) => digits(n / 2, v, (digit) => `- a: ${digit}\n`).join(''),
  wide: (n, v) => digits(n, v, (digit, key) => `${key}: ${digit}\n`).join(''),
};
const csv = {
  rows: (n, v) => `id,name,${stats}\n${units(n, v, '', (_, value) => value, ',', String).join('\n')}`,
  list: (n, v) => `a\n${digits(n / 3, v, String).join('\n')}`,
  short: (n, v) => `id,a\n${digits(n / 3, v, (digit, key) => `${key},${digit}`).join('\n')}`,
  wide: (n, v) => `${digits(n / 40, v, (_, key) => key)}\n${digits(n / 40, v, String)}\n`,
  prose: (n, v) =>
    `id,hp,lore\n${digits(n / 200, v, (digit, key) => `${key},${digit},${'far—away '.repeat(150)}\n`).join('')}`,
};
const unityHead = '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  units:\n';

function workbook(text) {
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (value, place) =>
    isNaN(value) ? `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>` : `<c r="${place}"><v>${value}</v></c>`;
  const rows = text.split('\n').map((line, at) => {
    const cells = line.split(',').map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1)));
    return `<row r="${at + 1}">${cells.join('')}</row>`;
  });
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${office}"><sheets><sheet name="Units" sheetId="1" r:id="s"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="s" Type="${office}/worksheet" Target="worksheets/s.xml"/></Relationships>`,
    'xl/worksheets/s.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}

/** Each format's extension, a number of values that is past its limit, and its shapes. */
const formats = {
  json: ['json', 4e6, json],
  json5: ['json5', 2e6, json],
  hjson: ['hjson', 4e6, json],
  yaml: ['yml', 2e6, yaml],
  unity: ['asset', 2e6, mapped(yaml, (text) => unityHead + text.replace(/^/gm, '    '))],
  toml: [
    'toml',
    1e6,
    {
      rows: (n, v) => units(n, v, '"', equals, '\n', (row) => `[[units]]\n${row}\n`).join(''),
      list: (n, v) => `a = ${json.list(n, v)}`,
      short: (n, v) => digits(n / 2, v, (digit) => `[[u]]\na = ${digit}\n`).join(''),
      wide: (n, v) => digits(n, v, (digit, key) => `${key} = ${digit}\n`).join(''),
    },
  ],
  ini: [
    'ini',
    4e6,
    {
      rows: (n, v) => units(n, v, '', equals, '\n', (row, at) => `[unit${at}]\n${row}\n`).join(''),
      short: (n, v) => digits(n / 2, v, (digit, key) => `[${key}]\na=${digit}\n`).join(''),
      wide: (n, v) => digits(n, v, (digit, key) => `${key}=${digit}\n`).join(''),
    },
  ],
  xml: [
    'xml',
    4e6,
    mapped(
      {
        rows: (n, v) =>
          units(
            n,
            v,
            '',
            (key, value) => `<${key}>${value}</${key}>`,
            '\n ',
            (row) => `<unit>${row}</unit>\n`,
          ),
        list: (n, v) => digits(n, v, (digit) => `<a>${digit}</a>`),
        short: (n, v) => digits(n / 2, v, (digit) => `<u a="${digit}"/>`),
      },
      (elements) => `<units>${elements.join('')}</units>`,
    ),
  ],
  godot: ['tres', 4e6, mapped(json, (text) => `[gd_resource format=3]\n[resource]\nunits = ${text}`)],
  miniyaml: [
    'yaml',
    4e6,
    {
      rows: (n, v) => units(n, v, '', colon, '\n\t', (row, at) => `unit${at}:\n\t${row}\n`).join(''),
      short: (n, v) => digits(n / 2, v, (digit, key) => `${key}:\n\ta: ${digit}\n`).join(''),
    },
  ],
  javascript: ['js', 2e6, mapped(json, (text) => `export default ${text};`)],
  lua: [
    'lua',
    2e6,
    mapped(
      json,
      (text) =>
        `return ${text
          .replace(/"(\w+)":/g, '$1=')
          .replace('[', '{')
          .replace(/]$/, '}')}`,
    ),
  ],
  csv: ['csv', 3.2e7, csv],
  xlsx: ['xlsx', 3.1e6, mapped({ rows: csv.rows, list: csv.list }, workbook)],
};

/** The values of a version: the first is raised by `first`, and those up to `changed` by one. */
const version =
  (first, changed = 0) =>
  (at, most) =>
    1 + ((at * 7919) % most) + (at === 0 ? first : at < changed ? 1 : 0);
const figure = (text) => Number(text.replaceAll(',', ''));

/** `prepare` writes the input for a count, and gives the command and the size of that input. */
function measure(name, count, prepare) {
  if (!new RegExp(process.argv[2] ?? '').test(name)) return;
  for (;;) {
    const game = project({});
    const put = (file, content) => (writeFileSync(join(game.dir, file), content), Buffer.byteLength(content));
    const [args, bytes] = prepare(count, put, game);
    try {
      const { megabytes, ms } = game.node(cli, ...args);
      const input = `${(bytes / 2 ** 20).toFixed(1)} MB, count ${count}`;
      show(`${name} (${input})`, `${megabytes.toFixed(0)} MB in ${(ms / 1000).toFixed(0)} s`, megabytes < 2048, '2 GB');
      return;
    } catch ({ message }) {
      const said = message.replace(/\s+/g, ' ');
      const [, need, limit] = /(?:takes|about) ([\d,]+) MB.*? is ([\d,]+) MB/.exec(said) ?? [];
      const [, changes] = /changes past ([\d,]+)/.exec(said) ?? [];
      if (!need && !changes) return show(name, said.slice(0, 300), false, 'a result or a refusal');
      count = Math.floor(0.98 * (need ? (count * figure(limit)) / figure(need) : Math.min(count, figure(changes))));
    }
  }
}

const diffOf = (extension) => ['diff', `old.${extension}`, `new.${extension}`, '--format', 'json'];

for (const [format, [extension, past, shapes]] of Object.entries(formats)) {
  for (const [shape, write] of Object.entries(shapes)) {
    measure(`diff ${format} ${shape}`, past, (n, put) => {
      put(`old.${extension}`, write(n, version(0)));
      return [diffOf(extension), put(`new.${extension}`, write(n, version(1)))];
    });
  }
  const file = `units.${extension}`;
  measure(`check ${format} rows`, past, (n, put, game) => {
    game.write({ 'targets/gate.yml': `version: 1\ntables: [${file}]\n` });
    // The second commit gives the check a history to read.
    for (const first of [0, 1]) {
      put(file, shapes.rows(n, version(first)));
      game.commit();
    }
    return [['check', '--base', 'HEAD'], put(file, shapes.rows(n, version(2)))];
  });
  if (format === 'xlsx') continue;
  const list = {
    xml: 'unit.',
    javascript: 'default.',
    lua: 'return.',
    toml: 'units.',
    unity: 'units.',
    godot: 'units.',
  };
  measure(`set ${format} rows`, past, (n, put) => [
    ['set', `${file}:${list[format] ?? ''}unit0.hp=7`],
    put(file, shapes.rows(n, version(0))),
  ]);
}

for (const [format, shape] of [
  ['csv', 'rows'],
  ['json', 'rows'],
  ['json', 'short'],
  ['yaml', 'rows'],
]) {
  const [extension, , shapes] = formats[format];
  measure(`most changes ${format} ${shape}`, 1e6, (n, put) => {
    // The table has a million figures, of which as many change as there is room for.
    const values = 1e6 * (shape === 'rows' ? 1.2 : 2);
    put(`old.${extension}`, shapes[shape](values, version(0)));
    return [diffOf(extension), put(`new.${extension}`, shapes[shape](values, version(1, n)))];
  });
}

measure('a broken band, whose cause is sought on copies', 1.2e6, (n, put, game) => {
  const playtests = { casual: { bands: { size: { max: 0, judge: 'estimate', runs: 1 } } } };
  game.write({
    'targets/gate.yml': { version: 1, tables: ['units.json'], harness: { module: 'sim.js' }, playtests },
    'sim.js': `const [{ hp }] = require('./units.json'); exports.play = () => ({ size: hp });`,
  });
  put('units.json', json.rows(n, version(0)));
  game.commit();
  return [['check', '--base', 'HEAD'], put('units.json', json.rows(n, version(1, 40)))];
});

measure('many tables', 1e6, (n, put, game) => {
  const [old, fresh] = [0, 1].map((first) => json.rows(n, version(first)));
  times(3, (at) => game.write({ [`old/${at}.json`]: old, [`new/${at}.json`]: fresh }));
  return [['diff', 'old', 'new'], 3 * fresh.length];
});

measure('telemetry', 2e6, (n, put, game) => {
  const groups = { units: { table: 'units.csv', stat: 'hp', telemetry: 'picks.csv' } };
  game.write({ 'targets/gate.yml': { version: 1, tables: ['units.csv'], groups } });
  put('units.csv', csv.rows(120, version(0)));
  const bytes = put(
    'picks.csv',
    `option,day,picks,matches,wins\n${times(n, (at) => `unit${at % 10},${at},9,9,4\n`).join('')}`,
  );
  game.commit();
  put('units.csv', csv.rows(120, version(1)));
  return [['check', '--base', 'HEAD'], bytes];
});

const notes = { sentences: (at) => `- Unit 0 hp increased from ${at} to ${at + 1}\n`, figures: () => 'hp 1>2\n' };
for (const [shape, line] of Object.entries(notes)) {
  measure(`notes ${shape}`, Math.floor(8e6 / line(1e5).length), (n, put) => {
    put('old.csv', csv.rows(120, version(0)));
    put('new.csv', csv.rows(120, version(1)));
    return [[...diffOf('csv'), '--notes', 'notes.md'], put('notes.md', times(n, line).join(''))];
  });
}

measure('config', 249_000, (n, put) => {
  put('old.csv', csv.rows(120, version(0)));
  put('new.csv', csv.rows(120, version(1)));
  const config = `version: 1\ntables:\n- files: other.csv\n  ignore: [${times(n, (at) => `k${at.toString(36)}`)}]\n`;
  return [[...diffOf('csv'), '--config', 'gate.yml'], put('gate.yml', config)];
});
