import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { cached } from '../host/maps.js';
import { type Scan, scanScript } from './scan.js';

export const SCRIPT_EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'];

/** Scans each of a project's scripts once, and follows their relative imports. */
export class Sources {
  private readonly scans = new Map<string, Scan | undefined>();

  /** Nothing for a file that cannot be read as a script. */
  scan(file: string): Scan | undefined {
    return cached(this.scans, file, () => tryScan(file));
  }

  /** The files, and all that they import by relative path. */
  reachedFrom(files: string[]): string[] {
    const reached = new Set(files);
    for (const file of reached) {
      for (const specifier of this.scan(file)?.imports ?? []) {
        const imported = resolveRelative(file, specifier);
        if (imported) reached.add(imported);
      }
    }
    return [...reached];
  }

  /** The names, other than relative paths, that these files and all they reach import. */
  packagesOf(files: string[]): string[] {
    const specifiers = this.reachedFrom(files).flatMap((file) => this.scan(file)?.imports ?? []);
    return [...new Set(specifiers)].filter((specifier) => !specifier.startsWith('.'));
  }
}

function tryScan(file: string): Scan | undefined {
  try {
    return scanScript(new TextDecoder().decode(readFileSync(file)), file);
  } catch {
    return undefined;
  }
}

/** As Playwright's loader does it: `./a.js` may be `a.ts`, and the extension or `/index` may be left out. */
export function resolveRelative(importer: string, specifier: string): string | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const target = path.resolve(path.dirname(importer), specifier);
  const stems = [target.replace(/\.[cm]?jsx?$/, ''), path.join(target, 'index')];
  return [target, ...stems.flatMap((stem) => SCRIPT_EXTENSIONS.map((extension) => `${stem}.${extension}`))]
    .filter((file) => SCRIPT_EXTENSIONS.includes(path.extname(file).slice(1)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}
