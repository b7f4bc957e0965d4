import { readFileSync } from 'node:fs';
import type { Files } from '../../shared/files.ts';

type Versions = Record<string, string>;

/** The parts of package.json and package-lock.json that decide what is installed. */
export interface Manifest {
  name?: string;
  version?: string;
  dependencies?: Versions;
  devDependencies?: Versions;
  optionalDependencies?: Versions;
  peerDependencies?: Versions;
  scripts?: Versions;
  packages?: Record<string, { version?: string; resolved?: string; optional?: boolean; dev?: boolean }>;
}

/** A broken manifest reads as an empty one: it is the package manager's to report. */
export function parseManifest(text: string | undefined): Manifest {
  try {
    return (JSON.parse(text ?? '{}') as Manifest | null) ?? {};
  } catch {
    return {};
  }
}

export function wanted(manifest: Manifest): Versions {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest;
  return { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
}

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');

export function textOnDisk(path: string): string | undefined {
  try {
    return decode(readFileSync(path));
  } catch {
    return undefined;
  }
}

export async function textIn(files: Files, path: string): Promise<string> {
  return decode(await files.read(path));
}

/** Every package.json of a tree, by its folder. */
export async function manifestsOf(files: Files): Promise<Map<string, Manifest>> {
  const manifests = new Map<string, Manifest>();
  for (const path of files.paths) {
    if (!/(^|\/)package\.json$/.test(path) || path.includes('node_modules/')) continue;
    manifests.set(path.slice(0, -'/package.json'.length) || '.', parseManifest(await textIn(files, path)));
  }
  return manifests;
}
