import path from 'node:path';
import * as z from 'zod';
import { sha256, writeAtomic, writeJson } from '../host/files.js';
import type { RunFolder } from '../runs/folder.js';
import { imageIdSchema } from '../runs/record.js';
import { walkMarkdown } from './table.js';

/** The kind of run entry that holds a step table. */
export const WALKS = 'walks';

const rowSchema = z.object({
  step: z.string(),
  explain: z.string().optional(),
  /** `broken` failed, as it is known to. */
  status: z.enum(['passed', 'failed', 'blocked', 'broken']),
  /** Without the time that the walk waited for a person, or for show. */
  ms: z.number().optional(),
  detail: z.string().optional(),
  /** The whole reason of a failure. */
  error: z.string().optional(),
  by: z.enum(['person', 'walk']).optional(),
  /** The page with the guide on it, before the action. */
  picture: imageIdSchema.optional(),
  /** The page when the step failed. */
  screenshot: imageIdSchema.optional(),
});
export type Row = z.infer<typeof rowSchema>;

const walkRecordSchema = z.object({
  version: z.literal(1),
  /** Names its files in the run. */
  id: z.string().regex(/^[\w-]+$/),
  walk: z.string(),
  subject: z.string().optional(),
  project: z.string().optional(),
  mode: z.enum(['straight', 'demo', 'guided']),
  ok: z.boolean(),
  /** False while it runs, and for ever if it was killed. */
  finished: z.boolean(),
  steps: z.array(rowSchema),
});
export type WalkRecord = z.infer<typeof walkRecordSchema>;

/** `unique` tells apart walks of one name, as in two projects. */
export function walkId(names: (string | undefined)[], unique: string): string {
  const readable = names
    .join(' ')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['walk'];
  return `${readable.join('-').slice(0, 60)}-${sha256(JSON.stringify([names, unique])).slice(0, 8)}`;
}

export function filesOf(run: RunFolder, { id }: WalkRecord): { json: string; markdown: string } {
  const stem = path.join(run.dir, 'entries', WALKS, id);
  return { json: `${stem}.json`, markdown: `${stem}.md` };
}

export async function saveWalk(run: RunFolder, record: WalkRecord): Promise<void> {
  const { json, markdown } = filesOf(run, record);
  const linkTo = (image: string): string => path.relative(path.dirname(markdown), run.imageFile(image));
  await Promise.all([writeJson(json, record), writeAtomic(markdown, walkMarkdown(record, linkTo))]);
}

export function readWalks(run: RunFolder): Promise<WalkRecord[]> {
  return run.entries(WALKS, walkRecordSchema);
}
