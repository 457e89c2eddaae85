import { createRequire } from 'node:module';
import path from 'node:path';

export const requireFromPackage = createRequire(import.meta.url);

const manifestFile = requireFromPackage.resolve('paintproof/package.json');

/** A file that the build wrote. The same from the source and from the bundle. */
export function distFile(...segments: string[]): string {
  return path.join(path.dirname(manifestFile), 'dist', ...segments);
}

export function paintproofVersion(): string {
  return (requireFromPackage(manifestFile) as { version: string }).version;
}

/** Resolves as the adopter's Playwright does, so that there is never a second copy. */
export function requireFromPlaywright(): NodeJS.Require {
  const fromTestPackage = createRequire(requireFromPackage.resolve('@playwright/test/package.json'));
  return createRequire(fromTestPackage.resolve('playwright/package.json'));
}
