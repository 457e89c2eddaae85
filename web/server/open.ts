import { existsSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../support/host/errors.js';
import { listRuns } from '../../support/runs/history.js';
import { importRuns } from '../../support/runs/import.js';
import type { Library } from './library.js';

/** The id for the command's argument: a kept run's id or folder, or else a folder or zip to import. */
export async function openArgument(library: Library, argument: string): Promise<string | undefined> {
  const kept = (await listRuns(library.root)).map(({ dir }) => dir);
  const own = kept.find((dir) => path.basename(dir) === argument || dir === path.resolve(argument));
  if (own) return path.basename(own);
  if (existsSync(argument)) return library.add(await importRuns(argument));
  const latest = kept.slice(0, 5).map((dir) => path.basename(dir));
  throw new Refusal(
    `"${argument}" is no run, folder or zip.`,
    latest.length > 0 ? `The latest runs are ${latest.join(', ')}.` : 'Run `paintproof check` first.',
  );
}

export async function newestRun({ root }: Library): Promise<string> {
  const [newest] = await listRuns(root);
  if (newest) return path.basename(newest.dir);
  throw new Refusal('There is no run to report.', 'Run `paintproof check` or `paintproof test` first.');
}
