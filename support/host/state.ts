import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const STATE_FOLDER = '.paintproof';

/** Creates and returns a folder under the project's `.paintproof/`, which ignores itself in git. */
export function stateDir(root: string, ...segments: string[]): string {
  const dir = path.join(root, STATE_FOLDER, ...segments);
  mkdirSync(dir, { recursive: true });
  const ignoreFile = path.join(root, STATE_FOLDER, '.gitignore');
  if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
  return dir;
}
