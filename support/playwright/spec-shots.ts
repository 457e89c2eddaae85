import * as z from 'zod';
import { rendererSchema } from '../browser/renderer.js';
import type { RunFolder } from '../runs/folder.js';
import { oneShotPerGolden } from '../runs/reconcile.js';
import { type RunRecord, shotSchema } from '../runs/record.js';

const KIND = 'shots';

const entrySchema = z.object({ shot: shotSchema, renderer: rendererSchema.optional() });

export function addSpecShot(run: RunFolder, entry: z.infer<typeof entrySchema>): Promise<void> {
  return run.addEntry(KIND, entry);
}

/** A test's retry replaces its earlier try. */
export async function collectSpecShots(run: RunFolder): Promise<Pick<RunRecord, 'shots' | 'renderer'>> {
  const entries = await run.entries(KIND, entrySchema);
  const lastOfEachTest = new Map(entries.map(({ shot }) => [`${shot.name}\0${shot.test}`, shot]));
  return {
    shots: oneShotPerGolden(lastOfEachTest.values()),
    renderer: entries.find(({ renderer }) => renderer)?.renderer,
  };
}
