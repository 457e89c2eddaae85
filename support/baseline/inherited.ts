import { rendererId } from '../browser/renderer.js';
import { readStamp } from '../goldens/stamp.js';
import { Goldens, goldensOf } from '../goldens/store.js';
import { count, indent } from '../host/text.js';
import { sameImageBytes } from '../image/chunks.js';
import { comparePixels } from '../image/compare.js';
import { decodePng } from '../image/png.js';
import type { RunRecord } from '../runs/record.js';
import type { Standard } from './standard.js';

/** Names the shots that equal the revision and yet differ from a golden of this renderer. */
export async function describeInherited(
  root: string,
  standard: Standard,
  record: RunRecord,
): Promise<string | undefined> {
  if (standard.kind !== 'revision' || !record.renderer) return undefined;
  const id = rendererId(record.renderer);
  const [baseline, ownSet, shared] = [
    new Goldens(root, standard.dir),
    goldensOf(root, { goldenSet: id }),
    new Goldens(root),
  ];
  const inherited: string[] = [];
  for (const { name } of record.shots.filter(({ outcome }) => outcome === 'same')) {
    const golden = (await ownSet.readRaw(name)) ?? (await shared.readRaw(name));
    const drawnBy = golden && readStamp(golden)?.renderer;
    const drawn = drawnBy && rendererId(drawnBy) === id ? await baseline.readRaw(name) : undefined;
    if (golden && drawn && looksDifferent(golden, drawn)) inherited.push(name);
  }
  if (inherited.length === 0) return undefined;
  const heading = `${count(inherited.length, 'shot differs from its golden', 'shots differ from their goldens')}`;
  return `${heading}, and that difference is already on ${standard.revision.rev}:\n${indent(inherited.join('\n'))}`;
}

function looksDifferent(one: Buffer, other: Buffer): boolean {
  return !sameImageBytes(one, other) && comparePixels(decodePng(one), decodePng(other)).pixels > 0;
}
