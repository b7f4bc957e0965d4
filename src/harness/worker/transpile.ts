import { createRequire } from 'node:module';
import type { TransformOptions, TransformResult } from 'jiti';
import jiti from 'jiti/package.json' with { type: 'json' };
import { digest } from '../digest.ts';
import { StoreFolder } from '../store/folder.ts';
import type { Load } from './messages.ts';

type Transform = (options: TransformOptions) => TransformResult;

/**
 * The transpiler, behind the store: it takes longer to start than most games do, and every copy of a game would start
 * it again. Code is filed by content, since each tree has another path.
 */
export function storedTransform(cache: Load['cache']): Transform {
  const [lasting, passing] = [new StoreFolder(cache.lasting), new StoreFolder(cache.passing)];
  return (options) => {
    // The path is written into code that asks where it is, which is of no use to a later command.
    const filename = /\bimport\s*\.\s*meta\b/.test(options.source) ? options.filename : undefined;
    const store = filename ? passing : lasting;
    const shelf = digest(JSON.stringify(['code', jiti.version, { ...options, filename }]));
    const [known] = store.read(shelf);
    if (known) return { code: known.text };
    const result = (createRequire(import.meta.url)('./babel.cjs') as Transform)(options);
    if (!result.error) store.write(shelf, result.code);
    return result;
  };
}
