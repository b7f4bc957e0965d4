import type { Format } from '../../config/sections/tables.ts';
import type { TextFormat } from '../tree.ts';
import { dropDrafts } from './draft.ts';
import { tooDeep } from './locator.ts';

export { detectFormat, formatOfExtension } from './detect.ts';

type TextFormatName = Exclude<Format, 'csv' | 'tsv' | 'xlsx'>;

const loaders: Record<TextFormatName, () => Promise<TextFormat>> = {
  json: async () => (await import('./json.ts')).json,
  jsonc: async () => (await import('./json.ts')).json,
  json5: async () => (await import('./json5.ts')).json5,
  hjson: async () => (await import('./hjson.ts')).hjson,
  yaml: async () => (await import('./yaml.ts')).yaml,
  miniyaml: async () => (await import('./miniyaml.ts')).miniyaml,
  toml: async () => (await import('./toml.ts')).toml,
  ini: async () => (await import('./ini.ts')).ini,
  xml: async () => (await import('./xml.ts')).xml,
  godot: async () => (await import('./godot.ts')).godot,
  unity: async () => (await import('./unity.ts')).unity,
  lua: async () => (await import('./lua.ts')).lua,
  javascript: async () => (await import('./javascript.ts')).javascript,
  typescript: async () => (await import('./javascript.ts')).typescript,
};

/** Loads a format's parser on first use, so that the CLI starts without them. */
export async function formatFor(name: TextFormatName): Promise<TextFormat> {
  const format = await loaders[name]();
  return {
    ...format,
    parse(source) {
      try {
        return format.parse(source);
      } catch (error) {
        // The libraries recurse, so nesting far past the limit can exhaust the stack before it is counted.
        if (/^RangeError: Maximum call stack/.test(String(error))) throw tooDeep(source.file);
        throw error;
      } finally {
        dropDrafts();
      }
    },
  };
}
