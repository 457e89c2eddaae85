import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { isInside } from '../host/files.js';
import { ignoredAmong } from '../host/git.js';
import { findRepository } from '../host/repository.js';
import { resolveRelative, type Sources } from '../skips/sources.js';
import type { TestReport } from './report.js';
import { claimedBy, pickedUpFiles, scriptsIn } from './spec-files.js';

const SPEC_NAME = /[._-](?:spec|test|e2e)s?\.\w+$/i;
const PLAYWRIGHT = /^(?:paintproof|@playwright\/test|playwright\/test)$/;
const OTHER_RUNNER = /^(?:vitest|@vitest\/|@jest\/|bun:|ava$|tape?$|uvu$|mocha$|@playwright\/experimental-ct)/;
/** Spares the parser most of a project's files. */
const MAY_IMPORT_TEST = /\b(?:test|walk)\b[^;'"]{0,500}(?:from|require\s*\()\s*['"]/;
const LARGEST_SPEC_BYTES = 2 ** 21;

/** The files that declare Playwright tests, yet that no project of any config here picks up and no spec imports. */
export async function findStraySpecs(report: TestReport, sources: Sources): Promise<string[]> {
  const home = report.configFile ? path.dirname(report.configFile) : report.root;
  const testDirs = report.projects.map(({ testDir }) => testDir);
  const scripts = await scriptsIn([home, ...testDirs]);
  const claimed = claimedBy(report, scripts);
  const reached = new Set(sources.reachedFrom(claimed));
  const isInTestDir = (file: string): boolean => testDirs.some((dir) => isInside(dir, file));
  let strays = scripts.filter((file) => !reached.has(file) && isSpec(file, isInTestDir(file), sources));
  strays = await withoutIgnored(home, strays);

  for (const config of scripts.filter((file) => isOtherConfig(file, report, sources))) {
    if (strays.length === 0) break;
    const cwd = path.dirname(config);
    const isNested = cwd !== home && isInside(home, cwd);
    // A config that does not load picks up nothing.
    const theirs = isNested
      ? strays.filter((file) => isInside(cwd, file))
      : await pickedUpFiles({ root: report.root, cwd, args: ['-c', config] }).catch((): string[] => []);
    strays = strays.filter((file) => !theirs.includes(file));
  }
  return strays.sort();
}

async function withoutIgnored(cwd: string, files: string[]): Promise<string[]> {
  if (files.length === 0 || !(await findRepository(cwd))) return files;
  const ignored = await ignoredAmong(cwd, files);
  return files.filter((file) => !ignored.has(file));
}

/** A base that this config only extends is never run, so it picks up nothing. */
function isOtherConfig(file: string, { configFile }: TestReport, sources: Sources): boolean {
  const name = path.basename(file);
  if (file === configFile || !/playwright.*config/.test(name)) return false;
  return /^playwright\.config\.\w+$/.test(name) || !configFile || !sources.reachedFrom([configFile]).includes(file);
}

/** Another runner's tests look the same, so it goes by where `test` comes from. */
function isSpec(file: string, isInTestDir: boolean, sources: Sources): boolean {
  const text = readFileSync(file, 'latin1');
  const isNamedSo = SPEC_NAME.test(file);
  if (text.length > LARGEST_SPEC_BYTES || !(isNamedSo || MAY_IMPORT_TEST.test(text))) return false;
  const scan = sources.scan(file);
  if (!scan) return isNamedSo && /['"](?:paintproof|@playwright\/test)['"]/.test(text);
  if (!isNamedSo && !scan.declaresOnLoad) return false;
  return scan.declaresWith.some((specifier) => {
    const fixtures = resolveRelative(file, specifier);
    const packages = fixtures ? sources.packagesOf([fixtures]) : [specifier];
    if (packages.some((name) => OTHER_RUNNER.test(name) || name === 'node:test')) return false;
    // An alias from tsconfig.json or a shared package hides where its `test` began.
    const mayBePlaywright = isNamedSo && isInTestDir && packages.some((name) => !isBuiltin(name));
    return mayBePlaywright || packages.some((name) => PLAYWRIGHT.test(name));
  });
}
