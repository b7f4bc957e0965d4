import type { ErrorObject, ValidateFunction } from 'ajv';
import { Fault, messageOf } from '../../shared/fault.ts';
import type { Files } from '../../shared/files.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { posix } from 'node:path';
import { tidyPath } from '../../shared/paths.ts';
import { plainOf } from '../plain.ts';
import { readTable } from '../read.ts';
import { step } from '../resolve.ts';
import { addressOf, fieldOf, rootSpot, type Spot } from '../spot.ts';
import type { Table } from '../tree.ts';
import { finding, type Flaw } from './finding.ts';

type Schema = Record<string, unknown>;

async function readSchema(path: string, files: Files, table: string): Promise<Schema> {
  if (files.paths.includes(path)) {
    const format = /\.ya?ml$/i.test(path) ? 'yaml' : 'jsonc';
    return plainOf(await readTable(path, await files.read(path), { format })) as Schema;
  }
  const fix = didYouMean(
    path,
    files.paths.filter((other) => /schema/i.test(other)),
  );
  throw new Fault({ file: table, message: `The schema ${path} of ${table} does not exist.`, fix });
}

/** Compiles a schema of draft 7, 2019 or 2020. Its references may name other files of the repository, never a URL. */
export async function compileSchema(written: string, files: Files, table: string): Promise<ValidateFunction> {
  const path = tidyPath(written);
  const load = async (file: string): Promise<Schema> => {
    const schema = await readSchema(file, files, table);
    return { ...schema, $schema: undefined, $id: `file:///${encodeURI(file)}` };
  };
  const { $schema: draft } = (await readSchema(path, files, table)) ?? {};
  const options = {
    allErrors: true,
    strict: false,
    validateFormats: false,
    ownProperties: true,
    loadSchema: (uri: string) => load(posix.normalize(decodeURI(uri.replace('file:///', '')))),
  };
  const ajv = String(draft).includes('2020-12')
    ? new (await import('ajv/dist/2020.js')).default.Ajv2020(options)
    : new (await import('ajv/dist/2019.js')).default.Ajv2019(options);
  try {
    return await ajv.compileAsync(await load(path));
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault({
      file: path,
      message: `${path} is not a valid JSON Schema: ${messageOf(error)}.`,
      fix: 'Correct the schema.',
    });
  }
}

function spotAt(table: Table, pointer: string): Spot {
  return pointer
    .split('/')
    .slice(1)
    .reduce((spot, token) => {
      const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
      return step(spot, spot.node.kind === 'list' ? Number(key) : key)[0] ?? spot;
    }, rootSpot(table));
}

function demandOf({ message = 'is not valid', params }: ErrorObject): string {
  const { additionalProperty, allowedValues } = params as { additionalProperty?: string; allowedValues?: unknown[] };
  if (additionalProperty !== undefined) return `must not have the field "${additionalProperty}"`;
  return allowedValues ? `must be one of ${allowedValues.map((value) => JSON.stringify(value)).join(', ')}` : message;
}

export function schemaBreaches(table: Table, validate: ValidateFunction): Flaw[] {
  if (validate(plainOf(table))) return [];
  // A value that fits no branch of a choice fails each of them. The choice itself says it once.
  const errors = (validate.errors ?? []).filter(
    ({ schemaPath, keyword }) => keyword !== 'if' && !/\/(anyOf|oneOf)\/\d+\//.test(schemaPath),
  );
  return errors.map((error) => {
    const spot = spotAt(table, error.instancePath);
    const name = `${spot.owner.name} ${fieldOf(spot)}`.trim();
    const value = spot.node.kind === 'scalar' ? ` is ${JSON.stringify(spot.node.value)}, but` : '';
    return {
      // With the value in it, making a bad value worse is a new fault.
      id: `${name}${value} ${demandOf(error)}`,
      finding: finding('tables/schema', {
        subject: spot.owner.name,
        message: `${name}${value} ${demandOf(error)}.`,
        fix: `Correct the table, or its schema ${table.options.schema}.`,
        file: table.file,
        line: spot.line,
        address: addressOf(spot),
      }),
    };
  });
}
