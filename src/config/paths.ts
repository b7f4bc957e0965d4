import { tidyPath } from '../shared/paths.ts';
import type { Config } from './schema.ts';

/** Respells the paths that are compared with git's. Tables and addresses are tidied where they are parsed. */
export function tidyPaths(config: Config): Config {
  const { harness, notes } = config;
  for (const key of ['module', 'cwd', 'output'] as const)
    if (harness?.[key]) harness[key] = tidyPath(harness[key]) || '.';
  if (harness?.ignore) harness.ignore = harness.ignore.map(tidyPath);
  if (notes?.files) notes.files = notes.files.map(tidyPath);
  return config;
}
