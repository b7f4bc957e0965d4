// Each writer saves the same units in one format. `loose` picks another layout, quoting and number spelling.
const json = JSON.stringify;
const spelled = (value, loose) => (loose && Number.isInteger(value) ? `${value}.0` : json(value));
const each = (object, write, separator = '\n') =>
  Object.entries(object)
    .map(([key, value]) => write(key, value))
    .join(separator);

const braces = (units, loose, pair, comment) =>
  loose
    ? `{ ${comment}\n${each(units, (id, unit) => pair(id, `{\n${each(unit, (key, value) => `\t${pair(key, spelled(value, true))},`)}\n},`))}\n}`
    : `{${each(units, (id, unit) => pair(id, `{${each(unit, (key, value) => pair(key, json(value)), ',')}}`), ',')}}`;
const quotedPair = (key, value) => `"${key}": ${value}`;
const barePair = (key, value) => `${key}: ${value}`;
const blocks = (units, head, line) => `${each(units, (id, unit) => `${head(id)}\n${each(unit, line)}`)}\n`;

export const writers = {
  'units.json': (units, loose) => braces(units, loose, quotedPair, ''),
  'units.jsonc': (units, loose) => braces(units, loose, quotedPair, '/* 1 */'),
  'units.json5': (units, loose) => braces(units, loose, loose ? barePair : quotedPair, '// 1'),
  'units.hjson': (units, loose) =>
    loose
      ? each(units, (id, unit) => `${id}: {\n${each(unit, (key, value) => `  ${key}: ${value}`)}\n} # 1`)
      : json(units),
  'units.yml': (units, loose) =>
    loose
      ? blocks(
          units,
          (id) => `${id}: # 1`,
          (key, value) => `  ${key}: ${value}`,
        )
      : json(units),
  'rules.yaml': (units, loose) =>
    blocks(
      units,
      (id) => `${id}:`,
      (key, value) => `\t${key}:${loose ? `   ${value} # 1` : ` ${value}`}`,
    ),
  'units.toml': (units, loose) =>
    loose
      ? blocks(
          units,
          (id) => `[${id}] # 1`,
          (key, value) => `${key} = ${spelled(value, true)}`,
        )
      : each(units, (id, unit) => `${id} = { ${each(unit, (key, value) => `${key} = ${json(value)}`, ', ')} }`),
  'units.ini': (units, loose) =>
    blocks(
      units,
      (id) => `[${id}]`,
      (key, value) => (loose ? `${key} = ${value}  ; 1` : `${key}=${value}`),
    ),
  'units.xml': (units, loose) =>
    `<units>${each(units, (id, unit) =>
      loose
        ? `<unit id='${id}'> <!-- 1 -->\n${each(unit, (key, value) => `<${key}> ${value} </${key}>`)}</unit>`
        : `<unit id="${id}" ${each(unit, (key, value) => `${key}="${value}"`, ' ')}/>`,
    )}</units>`,
  'units.tres': (units, loose) =>
    `[gd_resource type="Resource" load_steps=${loose ? 2 : 3}]\n\n[resource]\n${each(
      units,
      (id, unit) =>
        `${id} = {${each(unit, (key, value) => quotedPair(key, spelled(value, loose)), loose ? ',\n' : ', ')}}`,
    )}\n`,
  'units.asset': (units, loose) =>
    `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  m_ObjectHideFlags: ${+loose}\n` +
    blocks(
      units,
      (id) => `  ${id}:`,
      (key, value) => `    ${key}: ${loose ? spelled(value, true) : value}`,
    ),
  'units.lua': (units, loose) =>
    `return ${braces(units, loose, (key, value) => (loose ? `${key} = ${value}` : `["${key}"]=${value}`), '-- 1')}`,
  'units.js': (units, loose) =>
    `${loose ? 'module.exports =' : 'export default'} ${braces(units, loose, loose ? barePair : quotedPair, '// 1')};`,
  'units.ts': (units, loose) =>
    `export default ${loose ? `Object.freeze(${braces(units, true, barePair, '// 1')} as const)` : json(units)};`,
};

export const pathIn = (file, id, field) => `${file.endsWith('.xml') ? 'unit.' : ''}${id}.${field}`;
