import { type Renderer, rendererId } from '../browser/renderer.js';
import type { Config } from '../config/schema.js';
import { otherRenderer } from '../goldens/stamp.js';
import { Goldens, goldensOf } from '../goldens/store.js';
import { sha256 } from '../host/files.js';
import { sameImageBytes } from '../image/chunks.js';
import type { RunRecord, ShotResult } from '../runs/record.js';
import { asSame } from '../runs/record.js';
import { type Court, judgeShot, type Subject } from '../shots/judge.js';
import { describeRevision, type GoldensHistory, type Revision } from './revision.js';

/** What a run's shots are compared with. It is plain data, so that it can be handed to Playwright's workers. */
export type Standard =
  | { kind: 'goldens' | 'own-set' }
  /** `problems` says, by shot, why the revision gave no image. */
  | { kind: 'revision'; revision: Revision; dir: string; problems?: Record<string, string> }
  | ({ kind: 'redrawn'; dir: string } & GoldensHistory)
  | { kind: 'no-history'; why: string };

export interface Hearing extends Omit<Court, 'goldens'> {
  root: string;
  standard: Standard;
}

export function goldensStandard({ baseline }: Config): Standard {
  return { kind: baseline.otherRenderer === 'own-set' ? 'own-set' : 'goldens' };
}

/** What the run's record must say of the standard, so that an approval goes to the right place or nowhere. */
export function recordedStandard(standard: Standard, renderer?: Renderer): Pick<RunRecord, 'against' | 'goldenSet'> {
  if (standard.kind === 'revision') return { against: standard.revision };
  return standard.kind === 'own-set' && renderer ? { goldenSet: rendererId(renderer) } : {};
}

/** Where this renderer's approved images are stored. */
export function storedGoldens({ root, standard, renderer }: Omit<Hearing, 'run' | 'owner'>): Goldens {
  return goldensOf(root, recordedStandard(standard, renderer));
}

export async function judgeByStandard(subject: Subject, hearing: Hearing): Promise<ShotResult> {
  const { root, standard, renderer } = hearing;
  const judgeWith = (goldens: Goldens): Promise<ShotResult> => judgeShot(subject, { ...hearing, goldens });
  const stored = storedGoldens(hearing);

  if (standard.kind === 'revision') {
    const shot = await judgeWith(new Goldens(root, standard.dir));
    const problem = standard.problems?.[shot.name] ?? 'it has no such shot.';
    return shot.outcome === 'new' ? { ...shot, message: `${describeRevision(standard.revision)}: ${problem}` } : shot;
  }
  if (standard.kind === 'redrawn' && !standard.edited.includes(subject.name)) {
    const baseline = new Goldens(root, standard.dir);
    const [golden, redrawn] = await Promise.all([stored.readRaw(subject.name), baseline.readRaw(subject.name)]);
    if (redrawn && golden && otherRenderer(golden, renderer)) {
      const shot = await judgeWith(baseline);
      const drawn = shot.outcome === 'same' ? redrawn : await changedImage(shot, hearing);
      if (drawn && sameImageBytes(drawn, golden)) return asSame(shot);
      return drawn ? { ...shot, redrawn: { commit: standard.revision.commit, golden: sha256(golden) } } : shot;
    }
  }
  return judgeWith(stored);
}

async function changedImage({ outcome, images }: ShotResult, { run }: Hearing): Promise<Buffer | undefined> {
  return outcome === 'changed' && images.actual ? run.readImage(images.actual) : undefined;
}
