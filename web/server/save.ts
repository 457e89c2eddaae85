import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Library } from './library.js';
import { readAssets } from './page.js';
import { reportOf } from './report.js';
import { viewOf } from './run-view.js';
import { markdownSummary } from './summary.js';

export interface Destinations {
  report?: string;
  summary?: string;
}

/** Writes the bytes that the page's downloads give. */
export async function saveRun(library: Library, id: string, { report, summary }: Destinations): Promise<void> {
  const run = await library.open(id);
  if (report) await writeOut(report, await reportOf(library, run, await readAssets()));
  if (summary) await writeOut(summary, [markdownSummary(await viewOf(run))]);
}

/** In place and not by renaming, since the file may be a device or CI's own summary file. */
async function writeOut(file: string, pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await pipeline(pieces, createWriteStream(file));
}
