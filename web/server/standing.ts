import { statSync } from 'node:fs';
import type { Goldens } from '../../support/goldens/store.js';
import type { Decision, Decisions } from '../../support/runs/decisions.js';
import { fileVersion } from '../../support/runs/folder.js';
import { storedId } from '../../support/runs/golden-files.js';
import type { ShotResult } from '../../support/runs/record.js';
import type { ListedShot, Standing } from './api.js';
import type { OpenRun } from './library.js';

const hashed = new Map<string, { version: string; id: string | undefined }>();

/** Good enough to show, and cheap for thousands of goldens. Whatever writes a golden reads its bytes anew. */
async function rememberedId(goldens: Goldens, name: string): Promise<string | undefined> {
  const file = goldens.fileOf(name);
  const version = fileVersion(file);
  if (!version) return undefined;
  if (hashed.get(file)?.version !== version) hashed.set(file, { version, id: await storedId(goldens, name) });
  return hashed.get(file)?.id;
}

async function isStored({ goldens, folder }: OpenRun, name: string, image: string): Promise<boolean> {
  const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;
  const size = sizeOf(goldens.fileOf(name));
  return (
    size !== undefined && size === sizeOf(folder.imageFile(image)) && (await rememberedId(goldens, name)) === image
  );
}

function standingFrom(isDone: boolean, decision: Decision | undefined): Standing {
  const verdict = isDone ? 'approved' : decision?.verdict === 'rejected' ? 'rejected' : 'pending';
  return { verdict, reason: decision?.verdict === verdict ? decision.reason : undefined };
}

/** A shot is approved exactly when its golden holds the candidate's bytes, whoever stored them. */
export async function standingOfShot(run: OpenRun, shot: ShotResult, decisions: Decisions): Promise<Standing> {
  // A name that can be no golden is still listed. Approving it is what gets the refusal.
  const isDone = await isStored(run, shot.name, shot.images.actual ?? '').catch(() => false);
  return standingFrom(isDone, decisions.onShot(shot));
}

/** Leaves out an orphan that went by other means than an approval, since there is nothing of it to show. */
export async function listOrphans({ record, goldens }: OpenRun, decisions: Decisions): Promise<ListedShot[]> {
  const drawn = new Set(record.shots.map(({ name }) => name));
  const orphans: ListedShot[] = [];
  for (const name of new Set(record.orphans?.filter((orphan) => !drawn.has(orphan)))) {
    const decision = decisions.onOrphan(name);
    const stored = await rememberedId(goldens, name).catch(() => undefined);
    const image = stored ?? (decision?.verdict === 'approved' ? decision.image : undefined);
    if (image) orphans.push({ name, outcome: 'orphaned', image, standing: standingFrom(!stored, decision) });
  }
  return orphans;
}
