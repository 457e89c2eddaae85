import * as z from 'zod';
import { Refusal } from '../../support/host/errors.js';
import { approveLocked, replacedGolden, unusedGoldens } from '../../support/runs/approve.js';
import { Decisions } from '../../support/runs/decisions.js';
import { readWholePng, storedId } from '../../support/runs/golden-files.js';
import { imageIdSchema, isApprovable, type ShotResult } from '../../support/runs/record.js';
import type { DecisionRequest, DecisionResult, Standing } from './api.js';
import { NotFound, type OpenRun } from './library.js';
import { listOrphans, standingOfShot } from './standing.js';

const verdictSchema = z.enum(['pending', 'approved', 'rejected']);

export const decisionRequestSchema = z.strictObject({
  verdict: verdictSchema,
  reason: z.string().trim().max(2000).optional(),
  shots: z.array(z.strictObject({ name: z.string(), image: imageIdSchema, was: verdictSchema.optional() })).min(1),
}) satisfies z.ZodType<DecisionRequest>;

interface Subject {
  name: string;
  image: string;
  standing: Standing;
  /** Absent for an orphan. */
  shot?: ShotResult;
}

/** Approves, rejects or undoes. It checks every shot before it changes any, all under the goldens' lock. */
export function decide(run: OpenRun, request: DecisionRequest): Promise<DecisionResult> {
  return run.goldens.locked(async () => {
    const subjects = await subjectsOf(run, request);
    if (request.verdict === 'approved') await approve(run, subjects, request.reason);
    else await withhold(run, subjects, request);
    return { shots: (await subjectsOf(run, request)).map(({ name, standing }) => ({ name, standing })) };
  });
}

async function subjectsOf(run: OpenRun, request: DecisionRequest): Promise<Subject[]> {
  const decisions = await Decisions.read(run.root);
  const shots = new Map(run.record.shots.map((shot) => [shot.name, shot]));
  const orphans = new Map((await listOrphans(run, decisions)).map((orphan) => [orphan.name, orphan]));
  const subjects: Subject[] = [];
  for (const { name, image, was } of request.shots) {
    const [shot, orphan] = [shots.get(name), orphans.get(name)];
    if (shot && !isApprovable(shot)) throw new Refusal(`${name} is ${shot.outcome}: there is nothing to decide.`);
    const standing = shot ? await standingOfShot(run, shot, decisions) : orphan?.standing;
    if (!standing) throw new NotFound(`This run has no shot "${name}".`);
    if (image !== (shot?.images.actual ?? orphan?.image)) {
      throw new Refusal(`The image of ${name} has changed since you saw it.`, 'Look at it again.');
    }
    if (was && standing.verdict !== was && standing.verdict !== request.verdict) {
      throw new Refusal(`${name} is now ${standing.verdict}: it was decided elsewhere.`, 'Look at it again.');
    }
    subjects.push({ name, image, standing, shot });
  }
  return subjects;
}

async function approve({ root, goldens, folder }: OpenRun, subjects: Subject[], reason?: string): Promise<void> {
  const approval = { root, goldens, run: folder, shots: subjects.flatMap(({ shot }) => shot ?? []), reason };
  const orphans = subjects.filter(({ shot }) => !shot).map(({ name }) => name);
  const unused = new Set(orphans.length > 0 ? await unusedGoldens(approval) : []);
  const used = orphans.find((name) => !unused.has(name));
  if (used) throw new Refusal(`A newer run uses the golden ${used}.`, 'Review that run.');
  await approveLocked(approval, orphans);
}

/** Puts back the goldens that the approved ones among them replaced. */
async function withhold(run: OpenRun, subjects: Subject[], { verdict, reason }: DecisionRequest): Promise<void> {
  const { root, goldens, folder } = run;
  const restoring: { name: string; earlier?: string }[] = [];
  for (const { name, image, shot } of subjects.filter(({ standing }) => standing.verdict === 'approved')) {
    if ((await storedId(goldens, name)) !== (shot && image)) {
      throw new Refusal(`The golden of ${name} has changed since it was approved.`, 'Run the check again.');
    }
    const earlier = shot ? replacedGolden(shot) : image;
    if (earlier) await readWholePng(folder, earlier, name);
    restoring.push({ name, earlier });
  }
  for (const { name, earlier } of restoring) {
    if (earlier) await goldens.write(name, await folder.readImage(earlier));
    else await goldens.remove(name);
  }
  const decided = subjects.map(({ name, image, shot }) => ({ name, image, isOrphan: !shot }));
  await (await Decisions.read(root)).record(decided, verdict === 'rejected' ? verdict : undefined, reason);
}
