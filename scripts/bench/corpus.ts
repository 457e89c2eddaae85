import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { scratchDir } from '../../support/host/scratch.js';
import { stateDir } from '../../support/host/state.js';
import { configFile, REPO } from './project.js';

interface CorpusFile {
  widths: number[];
  height: number;
  packages: Record<string, string[]>;
}

const { widths, height, packages }: CorpusFile = JSON.parse(
  readFileSync(path.join(import.meta.dirname, 'corpus.json'), 'utf8'),
);

const folderOf = (npmPackage: string): string => npmPackage.replace(/(?<=.)@.*/, '').replaceAll('/', '-');

/** The benchmark's pages, as paths in the folder that `copyCorpus` makes. */
export const corpus = {
  widths,
  height,
  pages: Object.entries(packages).flatMap(([name, files]) => files.map((file) => `/${folderOf(name)}/${file}`)),
};

/** Unpacks an npm package once, without its dependencies or scripts. Treat the folder as read-only. */
export function unpacked(npmPackage: string): string {
  const cache = stateDir(REPO, 'bench');
  const dir = path.join(cache, npmPackage.replaceAll('/', '-'));
  if (existsSync(dir)) return dir;
  const download = scratchDir('pack');
  const tarball = execFileSync('npm', ['pack', '--silent', npmPackage], { cwd: download, encoding: 'utf8' }).trim();
  mkdirSync(`${dir}.part`, { recursive: true });
  execFileSync('tar', ['-xzf', path.join(download, tarball), '-C', `${dir}.part`, '--strip-components=1']);
  renameSync(`${dir}.part`, dir);
  return dir;
}

/** A private copy of the corpus's sites, free to edit, and gone when this process ends. */
export function copyCorpus(): string {
  const dir = scratchDir('corpus');
  for (const name of Object.keys(packages)) cpSync(unpacked(name), path.join(dir, folderOf(name)), { recursive: true });
  return dir;
}

/** The config of a project that checks the corpus in `dir`. */
export function corpusConfig(dir: string, pages: unknown[] = corpus.pages): Record<string, string> {
  return configFile({ app: { dir }, pages, widths, height, offline: true });
}

/** Appends a rule to the main stylesheet of each site in a copy of the corpus. */
export function addRule(dir: string, rule: string): void {
  for (const sheet of ['startbootstrap-sb-admin-2/css/sb-admin-2.min.css', 'admin-lte/dist/css/AdminLTE.min.css']) {
    appendFileSync(path.join(dir, sheet), `\n${rule}\n`);
  }
}
