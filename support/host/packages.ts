import { existsSync } from 'node:fs';
import path from 'node:path';
import { isInside, readIfPresent } from './files.js';
import type { Workspace } from './workspace.js';

const NPM_CI = 'npm ci --prefer-offline --no-audit --no-fund';
const INSTALL_COMMANDS = new Map([
  ['package-lock.json', NPM_CI],
  ['npm-shrinkwrap.json', NPM_CI],
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun install --frozen-lockfile'],
  ['bun.lockb', 'bun install --frozen-lockfile'],
]);

export function isLockfile(file: string): boolean {
  return INSTALL_COMMANDS.has(path.basename(file));
}

/** What installs the snapshot's own packages. Nothing, when its lockfiles are the checkout's and borrowing is right. */
export async function neededInstalls(workspace: Workspace): Promise<{ command: string; cwd: string }[]> {
  const { top, root, snapshot } = workspace;
  const inUse = workspace.files.filter(isLockfile).filter((file) => {
    const folder = path.dirname(file);
    const isRelated = isInside(path.join(top, folder), root) || isInside(root, path.join(top, folder));
    // A lockfile whose packages the user never installed belongs to an example or a fixture.
    return isRelated && existsSync(path.join(snapshot.repository.top, folder, 'node_modules'));
  });
  const textOf = async (file: string): Promise<string | undefined> =>
    (await readIfPresent(file))?.toString().replaceAll('\r', '');
  const differs = async (file: string): Promise<boolean> =>
    (await textOf(path.join(top, file))) !== (await textOf(path.join(snapshot.repository.top, file)));
  if (!(await Promise.all(inUse.map(differs))).includes(true)) return [];
  return inUse.map((file) => ({
    command: INSTALL_COMMANDS.get(path.basename(file)) ?? '',
    cwd: path.join(top, path.dirname(file)),
  }));
}
