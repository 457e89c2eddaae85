import { existsSync, readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import type { Scan } from '../skips/scan.js';
import { Sources } from '../skips/sources.js';

/** The spec files that may take a golden, from the project's folder. Running the others would draw nothing. */
export function goldenSpecsOf(specFiles: string[], root: string): string[] {
  const sources = new Sources();
  const mayTakeGoldens = (spec: string): boolean => {
    const scans = sources.reachedFrom([spec]).map((file) => sources.scan(file));
    const has = (trait: keyof Scan): boolean => scans.some((scan) => scan?.[trait] ?? true);
    return (
      has('matchesGoldens') ||
      (has('importsWalk') && has('hasGoldenKey')) ||
      sources.packagesOf([spec]).some((specifier) => mayUsePaintproof(specifier, spec))
    );
  };
  return specFiles.filter(mayTakeGoldens).map((file) => path.relative(root, file));
}

/** An alias from tsconfig.json, or a package of shared helpers, may hide a call. */
function mayUsePaintproof(specifier: string, importer: string): boolean {
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
  if (name === 'paintproof' || isBuiltin(specifier)) return false;
  const folders = createRequire(importer).resolve.paths(name) ?? [];
  const manifest = folders.map((folder) => path.join(folder, name, 'package.json')).find((file) => existsSync(file));
  return !manifest || readFileSync(manifest, 'utf8').includes('"paintproof"');
}
