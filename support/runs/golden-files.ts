import { realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { Goldens } from '../goldens/store.js';
import { messageOf, Refusal } from '../host/errors.js';
import { ifPresent, isInside, sha256 } from '../host/files.js';
import { readChunks } from '../image/chunks.js';
import type { RunFolder } from './folder.js';

/** A run chooses its shots' names, so a symbolic link under `goldens/` must not lead one elsewhere. */
export async function readConfined(goldens: Goldens, name: string): Promise<Buffer | undefined> {
  const realDir = await ifPresent(realpath(goldens.dir));
  for (let file = goldens.fileOf(name); realDir && file !== goldens.dir; file = path.dirname(file)) {
    const real = await ifPresent(realpath(file));
    if (!real) continue;
    if (isInside(realDir, real)) break;
    throw new Refusal(
      `${file} is a link that leads out of ${goldens.dir}.`,
      'Replace the link with what it points at.',
    );
  }
  return goldens.readRaw(name);
}

/** The id that the golden's bytes would have as a run's image. */
export async function storedId(goldens: Goldens, name: string): Promise<string | undefined> {
  const bytes = await readConfined(goldens, name);
  return bytes && sha256(bytes);
}

export async function readWholePng(run: RunFolder, id: string, name: string): Promise<Buffer> {
  const png = await run.readImage(id);
  try {
    readChunks(png);
  } catch (error) {
    throw new Refusal(`The run's image of ${name} cannot be a golden: ${messageOf(error)}.`, 'Run the check again.');
  }
  return png;
}

/** What a killed write left behind. Call it inside `locked`, where no write is under way. */
export async function removeDrafts(goldens: Goldens): Promise<void> {
  const options = { cwd: goldens.dir, dot: true, absolute: true, followSymbolicLinks: false };
  for (const draft of await glob('**/.????????-????-????-????-????????????.tmp', options)) await rm(draft);
}
