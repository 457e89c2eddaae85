import { createReadStream, createWriteStream } from 'node:fs';
import { lstat, mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { glob } from 'tinyglobby';
import yauzl from 'yauzl';
import { messageOf, Refusal } from '../host/errors.js';
import { scratchDir } from '../host/scratch.js';
import { RECORD_FILE, RunFolder } from './folder.js';

const MOST_FILES = 200_000;
const MOST_BYTES = 8 * 2 ** 30;
const MOST_BYTES_IN_A_FILE = 256 * 2 ** 20;

/** The folder of a run, then one of the files that a run is made of. Nothing else is ever copied. */
const RUN_FILE = /^(.*\/|)(run\.json|images\/[0-9a-f]{64}\.png|entries\/[\w-]{1,64}\/[\w-]{1,128}\.json)$/;

interface Member {
  name: string;
  size: number;
  open(): Promise<Readable>;
}

/**
 * Copies the runs in a folder or zip, at any depth, to a temporary folder. The input is untrusted:
 * its links are not followed, and no path in it decides where a file lands.
 */
export async function importRuns(source: string): Promise<RunFolder[]> {
  const fix = 'Give a run folder from .paintproof/runs/, a folder that holds one, or a zip of either.';
  try {
    const runs = (await stat(source)).isDirectory() ? await copyRuns(await filesIn(source)) : await unzipRuns(source);
    if (runs.length === 0) throw new Error(`it holds no ${RECORD_FILE}`);
    for (const run of runs) {
      await run.read().catch((error: unknown) => {
        throw new Error(
          messageOf(error)
            .replace(`${run.dir}${path.sep}`, 'its ')
            .replace(/\.?\n.*/s, ''),
        );
      });
    }
    return runs;
  } catch (error) {
    throw new Refusal(`${source} cannot be opened as a run: ${messageOf(error).replace(/\.$/, '')}.`, fix);
  }
}

async function filesIn(dir: string): Promise<Member[]> {
  const ignore = ['**/node_modules', '**/.git'];
  const names = await glob('**/*.{json,png}', { cwd: dir, dot: true, followSymbolicLinks: false, ignore });
  const members: Member[] = [];
  for (const name of names.filter((candidate) => RUN_FILE.test(candidate))) {
    const file = path.join(dir, name);
    const stats = await lstat(file);
    if (stats.isFile()) members.push({ name, size: stats.size, open: async () => createReadStream(file) });
  }
  return members;
}

/** yauzl refuses names that climb out, and a member that inflates past its stated size. */
async function unzipRuns(file: string): Promise<RunFolder[]> {
  const zip = await yauzl.openPromise(file, { autoClose: false });
  try {
    if (zip.entryCount > MOST_FILES) throw new Error(`it holds more than ${MOST_FILES} files`);
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) {
      members.push({
        name: entry.fileName,
        size: entry.uncompressedSize,
        open: () => zip.openReadStreamPromise(entry),
      });
    }
    return await copyRuns(members);
  } finally {
    zip.close();
  }
}

async function copyRuns(members: Member[]): Promise<RunFolder[]> {
  const located = members.flatMap((member) => {
    const [, folder, file] = RUN_FILE.exec(member.name) ?? [];
    return file ? [{ ...member, folder, file }] : [];
  });
  refuseOversized(located);
  const records = located.filter(({ file }) => file === RECORD_FILE);
  const runs = new Map(records.map(({ folder }) => [folder, new RunFolder(scratchDir('import'))]));
  for (const { folder, file, open } of located) {
    const run = runs.get(folder);
    if (!run) continue;
    await mkdir(path.dirname(path.join(run.dir, file)), { recursive: true });
    await pipeline(await open(), createWriteStream(path.join(run.dir, file)));
  }
  return [...runs.values()];
}

function refuseOversized(members: Member[]): void {
  const large = members.find(({ size }) => size > MOST_BYTES_IN_A_FILE);
  if (large) throw new Error(`${large.name} is larger than ${MOST_BYTES_IN_A_FILE / 2 ** 20} MB`);
  const total = members.reduce((sum, { size }) => sum + size, 0);
  if (total > MOST_BYTES) throw new Error(`it unpacks to more than ${MOST_BYTES / 2 ** 30} GB`);
}
