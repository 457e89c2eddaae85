import { readdir, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { messageOf, Refusal } from '../host/errors.js';
import { ifPresent, readIfPresent, writeAtomic } from '../host/files.js';
import { withLock } from '../host/lock.js';
import { shellQuote } from '../host/process.js';
import { stateDir } from '../host/state.js';
import { readChunks } from '../image/chunks.js';
import { areaOf } from '../image/geometry.js';
import { MAX_PIXELS, pngSize } from '../image/png.js';
import { caseClash, caseKey, fileOfName, nameOfFile } from './names.js';
import { readStamp, type Stamp } from './stamp.js';

export const GOLDENS_FOLDER = 'goldens';

/** A folder of golden images, by name. */
export class Goldens {
  constructor(
    private readonly root: string,
    readonly dir: string = path.join(root, GOLDENS_FOLDER),
  ) {}

  fileOf(name: string): string {
    return path.join(this.dir, fileOfName(name));
  }

  /** The file's bytes, whatever they are. */
  readRaw(name: string): Promise<Buffer | undefined> {
    return readIfPresent(this.fileOf(name));
  }

  /** A whole PNG, or nothing when there is no such golden. A damaged file is refused. */
  async read(name: string): Promise<Buffer | undefined> {
    const bytes = await this.readRaw(name);
    if (!bytes) {
      await this.refuseCaseClash(name);
      return undefined;
    }
    if (bytes.toString('latin1', 0, 64).startsWith('version https://git-lfs')) {
      throw new Refusal(`${this.shown(name)} is a Git LFS pointer, not an image.`, 'Fetch it with: git lfs pull');
    }
    try {
      if (bytes.length === 0) throw new Error('it is empty');
      readChunks(bytes);
      if (areaOf(pngSize(bytes)) > MAX_PIXELS) throw new Error(`it has more than ${MAX_PIXELS} pixels`);
    } catch (error) {
      throw this.damaged(name, error);
    }
    return bytes;
  }

  damaged(name: string, defect: unknown): Refusal {
    return new Refusal(
      `${this.shown(name)} is not a usable golden: ${messageOf(defect)}.`,
      `Restore it with \`git checkout -- ${shellQuote(this.shown(name))}\`, or delete it, run again and approve.`,
    );
  }

  /** Call it inside `locked`. */
  async write(name: string, png: Buffer): Promise<void> {
    await this.refuseCaseClash(name);
    await writeAtomic(this.fileOf(name), png, { durable: true });
  }

  /** Call it inside `locked`. */
  async remove(name: string): Promise<void> {
    const file = this.fileOf(name);
    await rm(file, { force: true });
    for (let dir = path.dirname(file); dir !== this.dir; dir = path.dirname(dir)) await rmdir(dir).catch(() => {});
  }

  locked<T>(work: () => Promise<T>): Promise<T> {
    return withLock(path.join(stateDir(this.root), 'goldens'), work);
  }

  async names(): Promise<string[]> {
    return (await glob('**/*.png', { cwd: this.dir, followSymbolicLinks: false })).map(nameOfFile).sort();
  }

  /** The goldens that this kind of run draws, other than those in `drawn`. */
  async orphans(owner: Stamp['owner'], drawn: string[]): Promise<string[]> {
    const used = new Set(drawn.map((name) => name.normalize()));
    const orphans: string[] = [];
    for (const name of (await this.names()).filter((candidate) => !used.has(candidate))) {
      const bytes = await this.readRaw(name);
      // An image with no stamp may be anyone's. Only `check`'s form of name gives it away.
      const drawnBy = (bytes && readStamp(bytes)?.owner) ?? (/@\d+$/.test(name) ? 'check' : 'test');
      if (bytes && drawnBy === owner) orphans.push(name);
    }
    return orphans;
  }

  private async refuseCaseClash(name: string): Promise<void> {
    let dir = this.dir;
    for (const part of fileOfName(name).split('/')) {
      const entries = (await ifPresent(readdir(dir))) ?? [];
      const twin = entries.find((entry) => entry.normalize() !== part && caseKey(entry) === caseKey(part));
      if (twin && part.endsWith('.png'))
        throw caseClash(name, nameOfFile(path.relative(this.dir, path.join(dir, twin))));
      dir = path.join(dir, entries.includes(part) ? part : (twin ?? part));
    }
  }

  private shown(name: string): string {
    return path.relative(this.root, this.fileOf(name));
  }
}

/** The goldens that a run answers to: all of `goldens/`, or one renderer's set inside it. */
export function goldensOf(root: string, { goldenSet = '' }: { id?: string; goldenSet?: string }): Goldens {
  return new Goldens(root, path.join(root, GOLDENS_FOLDER, goldenSet));
}
