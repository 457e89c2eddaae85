import * as z from 'zod';
import { rendererSchema } from '../browser/renderer.js';

export const RUN_FORMAT = 1;

/** An image in the run's `images/` folder, named by the SHA-256 of its bytes. */
export const imageIdSchema = z.string().regex(/^[0-9a-f]{64}$/);
const runIdSchema = z.string().regex(/^\w[\w.-]*$/);

const sizeSchema = z.object({ width: z.number(), height: z.number() });
const rectSchema = sizeSchema.extend({ x: z.number(), y: z.number() });

const causeSchema = z.object({
  /** `unexplained` is a region that nothing in the DOM accounts for, as in a canvas. */
  kind: z.enum([
    'style',
    'text',
    'image',
    'font',
    'added',
    'removed',
    'reordered',
    'resource',
    'renderer',
    'unexplained',
  ]),
  selector: z.string().optional(),
  property: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
  /** `file:line` of the declaration that now wins. */
  source: z.string().optional(),
  /** The text of that line. */
  sourceLine: z.string().optional(),
  /** The custom property whose edit changed `property`. `source` is then its declaration. */
  variable: z.string().optional(),
  /** What the other fields cannot say, such as that a rule was deleted. */
  note: z.string().optional(),
  /** How many elements have this change. `selector` names the one that shows it most. */
  elements: z.number().optional(),
  /** The changed pixels that it accounts for. */
  pixels: z.number(),
  /** Where its elements are in the golden and in the new image, in image pixels. */
  boxes: z.object({ before: z.array(rectSchema), after: z.array(rectSchema) }),
  /** Equal, across the run's shots, for causes that come from one edit. */
  group: z.string(),
});
export type Cause = z.infer<typeof causeSchema>;

export const shotSchema = z.object({
  name: z.string(),
  /** The page's path in the app. */
  page: z.string(),
  width: z.number(),
  /** `skipped` is a spec's shot that was not compared, as in a headed run. */
  outcome: z.enum(['same', 'changed', 'new', 'unstable', 'error', 'skipped']),
  /** Why it is not `same`, and the fix where there is one. */
  message: z.string().optional(),
  /** `expected` is the golden's file as it was. `actual` is the file that an approval stores. */
  images: z.object({ expected: imageIdSchema, actual: imageIdSchema, diff: imageIdSchema }).partial(),
  difference: z
    .object({
      before: sizeSchema,
      after: sizeSchema,
      pixels: z.number(),
      largestStep: z.number(),
      regions: z.array(rectSchema),
    })
    .optional(),
  /** Most likely first. */
  causes: z.array(causeSchema),
  /** Sentences on what only followed from the causes. */
  consequences: z.array(z.string()).optional(),
  /** Set when a differing golden was drawn by a renderer other than the run's. */
  goldenRenderer: rendererSchema.optional(),
  /** Its golden (this is the file's hash) is another renderer's, so `expected` was redrawn here from this commit. */
  redrawn: z.object({ commit: z.string(), golden: imageIdSchema }).optional(),
  /** The reason of the tolerance that let it pass. */
  tolerated: z.string().optional(),
  /** The spec that took it. */
  test: z.string().optional(),
});
export type ShotResult = z.infer<typeof shotSchema>;
export type Outcome = ShotResult['outcome'];

export const runSchema = z.object({
  version: z.literal(RUN_FORMAT),
  id: runIdSchema,
  command: z.enum(['check', 'test', 'walk', 'audit', 'redcheck']),
  startedAt: z.iso.datetime(),
  durationMs: z.number().optional(),
  /** `null` while it runs, and for ever if it was killed. */
  exitStatus: z.number().nullable(),
  /** Why it could not run to its end. */
  error: z.string().optional(),
  commit: z.object({ id: z.string(), branch: z.string().optional(), subject: z.string() }).optional(),
  renderer: rendererSchema.optional(),
  /** The folder under `goldens/` that holds this renderer's own set, in a project that keeps one for each. */
  goldenSet: z
    .string()
    .regex(/^\w[\w.-]*$/)
    .optional(),
  /** Set by `--against`: every `expected` image was drawn from this commit, and none is a golden. */
  against: z.object({ rev: z.string(), commit: z.string(), subject: z.string() }).optional(),
  headed: z.boolean().default(false),
  shard: z.object({ index: z.int(), total: z.int() }).optional(),
  /** For `check`: the arguments that run it again. */
  args: z.array(z.string()).optional(),
  shots: z.array(shotSchema),
  /** Goldens that no shot used. Only a run that was neither filtered nor cut short can know them. */
  orphans: z.array(z.string()).optional(),
});
export type RunRecord = z.infer<typeof runSchema>;

export function isPassing({ outcome }: ShotResult): boolean {
  return outcome === 'same' || outcome === 'skipped';
}

export function isApprovable({ outcome }: ShotResult): boolean {
  return outcome === 'new' || outcome === 'changed';
}

/** It gave no image that could be judged. */
export function isFaulty({ outcome }: ShotResult): boolean {
  return outcome === 'unstable' || outcome === 'error';
}

export function byShotName(a: ShotResult, b: ShotResult): number {
  return a.name.localeCompare(b.name, 'en', { numeric: true });
}

/** The same shot as a plain pass, with none of its evidence. */
export function asSame({ name, page, width, test }: ShotResult): ShotResult {
  return { name, page, width, test, outcome: 'same', images: {}, causes: [] };
}
