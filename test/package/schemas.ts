import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';

/** Where a value departs from one of the schemas in a package's folder. Ajv's strict mode also vets the schema. */
export function validator(packageDir, name) {
  const schema = JSON.parse(readFileSync(join(packageDir, `schema/${name}.schema.json`), 'utf8'));
  const validate = new Ajv({ allErrors: true, allowUnionTypes: true, strictTuples: false }).compile(schema);
  return (value) => (validate(value) ? [] : validate.errors.map((error) => `${error.instancePath} ${error.message}`));
}
