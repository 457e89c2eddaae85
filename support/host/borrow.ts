import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { isInside } from './files.js';
import { distFile } from './installation.js';

/**
 * Fills `modules`, a path in the copy, with a link to each package installed at that path in the checkout.
 * One link to the whole folder would let a tool's cache or `npm ci` write to the checkout, and would
 * make a monorepo's own packages resolve to the user's edits.
 */
export function borrowModules(checkout: string, copy: string, modules: string): void {
  mkdirSync(path.join(copy, modules));
  for (const entry of readdirSync(path.join(checkout, modules), { withFileTypes: true })) {
    const file = path.join(modules, entry.name);
    const source = path.join(checkout, file);
    if (entry.name === '.bin' || (entry.name.startsWith('@') && entry.isDirectory())) {
      borrowModules(checkout, copy, file);
    } else if (!entry.name.startsWith('.') && existsSync(source)) {
      const real = entry.isSymbolicLink() ? realpathSync.native(source) : source;
      const fromTop = path.relative(checkout, real);
      const isOwnPackage = isInside(checkout, real) && !fromTop.split(path.sep).includes('node_modules');
      symlinkSync(isOwnPackage ? path.join(copy, fromTop) : real, path.join(copy, file));
    }
  }
}

/** Below `dir`, a config finds the running paintproof when nothing nearer is installed, as in a new worktree. */
export function lendPaintproof(dir: string): void {
  const modules = path.join(dir, 'node_modules');
  rmSync(modules, { recursive: true, force: true });
  mkdirSync(path.join(modules, '.bin'), { recursive: true });
  symlinkSync(distFile('..'), path.join(modules, 'paintproof'));
  symlinkSync(distFile('cli.js'), path.join(modules, '.bin/paintproof'));
}
