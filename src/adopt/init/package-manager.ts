import type { GameFolder } from './game-folder.ts';

const managers = [
  { name: 'pnpm', lockfiles: ['pnpm-lock.yaml'], install: 'pnpm install --frozen-lockfile' },
  { name: 'yarn', lockfiles: ['yarn.lock'], install: 'yarn install --frozen-lockfile' },
  { name: 'bun', lockfiles: ['bun.lock', 'bun.lockb'], install: 'bun install --frozen-lockfile' },
  { name: 'npm', lockfiles: ['package-lock.json', 'npm-shrinkwrap.json'], install: 'npm ci' },
];

/** Without a lockfile there is no install that gives the same tree twice, so none is named. */
export function packageManagerOf({ paths }: GameFolder): { name: string; install?: string } {
  return managers.find(({ lockfiles }) => lockfiles.some((file) => paths.includes(file))) ?? { name: 'npm' };
}
