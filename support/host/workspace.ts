import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { borrowModules, lendPaintproof } from './borrow.js';
import { checkOut, restoreFiles } from './checkout.js';
import { readIfPresent, sha256, writeJson } from './files.js';
import { withLongLock } from './lock.js';
import type { Snapshot } from './snapshot.js';

/**
 * Workspaces live outside the project. Inside it, Node would find the checkout's `node_modules` from a
 * revision that forgot a dependency, and the user's own linter and test runner would find the copy.
 */
function cacheFolder(): string {
  const { PAINTPROOF_CACHE: custom, XDG_CACHE_HOME: cacheHome } = process.env;
  return path.resolve(custom || path.join(cacheHome || path.join(os.homedir(), '.cache'), 'paintproof'));
}

export interface WorkspaceRequest {
  /** Each project has one workspace of each name, and one user of it at a time. */
  name: string;
  snapshot: Snapshot;
  onWait?: () => void;
}

/** Runs `work` in a private copy of the snapshot, which borrows the packages installed in the checkout. */
export async function withWorkspace<T>(
  { name, snapshot, onWait }: WorkspaceRequest,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const project = path.join(snapshot.repository.top, snapshot.repository.prefix);
  const projectCache = path.join(cacheFolder(), 'workspaces-1', sha256(project).slice(0, 16));
  await mkdir(projectCache, { recursive: true });
  await writeFile(path.join(projectCache, 'project'), project);
  const home = path.join(await realpath(projectCache), name);
  const open = async (): Promise<T> => {
    await dropAbandoned(path.dirname(projectCache));
    return work(await Workspace.open(home, snapshot));
  };
  return withLongLock(home, open, onWait);
}

async function dropAbandoned(cache: string): Promise<void> {
  for (const entry of await readdir(cache, { withFileTypes: true })) {
    const folder = path.join(cache, entry.name);
    const project = entry.isDirectory() && (await readIfPresent(path.join(folder, 'project')))?.toString();
    // What cannot be removed is another project's, and must not stop this one.
    if (project && !existsSync(project)) await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

export class Workspace {
  /** The copy of the repository's top, under the same folder name. */
  readonly top: string;
  /** The copy of the project's folder. */
  readonly root: string;
  /** The snapshot's files, from `top`. */
  files: string[] = [];
  private borrowed: string[] = [];
  private kept: string[] = [];

  private constructor(
    /** Holds the copy and all that is kept for it. */
    readonly home: string,
    readonly snapshot: Snapshot,
  ) {
    this.top = path.join(home, 'files', path.basename(snapshot.repository.top));
    this.root = path.resolve(this.top, snapshot.repository.prefix);
  }

  static async open(home: string, snapshot: Snapshot): Promise<Workspace> {
    const workspace = new Workspace(home, snapshot);
    await workspace.parkKept();
    workspace.files = await checkOut(snapshot, workspace.top);
    workspace.borrow();
    lendPaintproof(home);
    return workspace;
  }

  /** Undoes edits to the snapshot's files, and leaves new files alone. */
  restore(): Promise<void> {
    return restoreFiles(this.snapshot, this.top);
  }

  /** The paths in the copy that the next run will find as they are. */
  keptPaths(): string[] {
    return this.kept.map((file) => path.join(this.top, file));
  }

  /**
   * Brings back these untracked paths of the project as the last run left them; all else starts afresh.
   * Before an install, `ownModules` swaps the borrowed packages for those that were installed last time.
   */
  async keep(paths: string[], { ownModules = false } = {}): Promise<void> {
    const wanted = paths.map((file) => path.join(this.snapshot.repository.prefix, file));
    if (ownModules) {
      for (const folder of this.borrowed.splice(0)) await rm(path.join(this.top, folder), { recursive: true });
      wanted.push(...this.moduleFolders());
    }
    const free = [...new Set(wanted)].filter((file) => !existsSync(path.join(this.top, file)));
    for (const file of free) await move(this.parked(file), path.join(this.top, file));
    await this.setKept(free);
  }

  /** For a set-up command that turned out to be about another language. */
  async borrowUnlessInstalled(): Promise<void> {
    const folders = this.moduleFolders();
    if (folders.some((folder) => existsSync(path.join(this.top, folder)))) return;
    await this.setKept(this.kept.filter((file) => !folders.includes(file)));
    this.borrow();
  }

  private borrow(): void {
    const { top } = this.snapshot.repository;
    this.borrowed = this.moduleFolders().filter(
      (folder) => existsSync(path.join(top, folder)) && !existsSync(path.join(this.top, folder)),
    );
    for (const folder of this.borrowed) borrowModules(top, this.top, folder);
  }

  private moduleFolders(): string[] {
    const manifests = this.files.filter((file) => /(^|\/)package\.json$/.test(file) && !file.includes('node_modules/'));
    const folders = ['.', this.snapshot.repository.prefix, ...manifests.map((file) => path.dirname(file))];
    const present = folders.filter((folder) => existsSync(path.join(this.top, folder)));
    return [...new Set(present.map((folder) => path.join(folder, 'node_modules')))];
  }

  private parked(file: string): string {
    return path.join(this.home, 'parked', sha256(file));
  }

  private setKept(kept: string[]): Promise<void> {
    this.kept = kept;
    return writeJson(path.join(this.home, 'kept.json'), kept);
  }

  private async parkKept(): Promise<void> {
    const kept: string[] = JSON.parse((await readIfPresent(path.join(this.home, 'kept.json')))?.toString() ?? '[]');
    await this.setKept([]);
    if (kept.length > 0) await rm(path.join(this.home, 'parked'), { recursive: true, force: true });
    for (const file of kept) await move(path.join(this.top, file), this.parked(file));
  }
}

async function move(from: string, to: string): Promise<void> {
  if (!existsSync(from) || existsSync(to)) return;
  await mkdir(path.dirname(to), { recursive: true });
  await rename(from, to);
}

/** From the project's folder, so a file outside it starts with `../`. */
export function projectFiles({ files, snapshot }: Workspace): string[] {
  const { prefix } = snapshot.repository;
  return files.map((file) => (file.startsWith(prefix) ? file.slice(prefix.length) : path.relative(prefix, file)));
}
