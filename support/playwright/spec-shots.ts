import { z } from 'zod';
import { rendererSchema } from '../browser/renderer.js';
import { caseClash, caseKey } from '../goldens/names.js';
import type { RunFolder } from '../runs/folder.js';
import { isPassing, type RunRecord, type ShotResult, shotSchema } from '../runs/record.js';

const KIND = 'shots';

const entrySchema = z.object({ shot: shotSchema, renderer: rendererSchema.optional() });

export function addSpecShot(run: RunFolder, entry: z.infer<typeof entrySchema>): Promise<void> {
  return run.addEntry(KIND, entry);
}

/** One result for each golden. A test's retry replaces its earlier try, but never another test's failure. */
export async function collectSpecShots(run: RunFolder): Promise<Pick<RunRecord, 'shots' | 'renderer'>> {
  const entries = await run.entries(KIND, entrySchema);
  const lastOfEachTest = new Map(entries.map(({ shot }) => [`${shot.name}\0${shot.test}`, shot]));
  const byName = new Map<string, ShotResult>();
  for (const shot of lastOfEachTest.values()) {
    const other = byName.get(caseKey(shot.name));
    byName.set(caseKey(shot.name), other ? reconcile(other, shot) : shot);
  }
  return {
    shots: [...byName.values()].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    renderer: entries.find(({ renderer }) => renderer)?.renderer,
  };
}

function reconcile(first: ShotResult, second: ShotResult): ShotResult {
  const clash = (message: string): ShotResult => ({ ...first, outcome: 'error', message });
  if (first.name !== second.name) return clash(caseClash(first.name, second.name).message);
  if (first.outcome === 'error' || first.outcome === 'unstable' || second.outcome === 'skipped') return first;
  if (second.outcome === 'error' || second.outcome === 'unstable' || first.outcome === 'skipped') return second;
  if (isPassing(first) === isPassing(second) && first.images.actual === second.images.actual) return first;
  return clash(`"${first.test}" and "${second.test}" share this name but draw different images.\nRename one of them.`);
}
