import * as z from 'zod';

/** The kind of run entry, one to a run, that holds what joining shards needs beyond the record. */
export const VERDICT = 'verdict';

const countsSchema = z.object({ passed: z.int(), failed: z.int(), skipped: z.int() });

/** `skipped` includes the tests that Playwright gave up on. */
export type Counts = z.infer<typeof countsSchema>;

export const verdictEntrySchema = z.object({
  /** Nothing but `--shard` kept a shot from being taken: no filter, no skip and no `.only`. */
  isWhole: z.boolean(),
  /** For `test`. */
  counts: countsSchema.optional(),
});
export type VerdictEntry = z.infer<typeof verdictEntrySchema>;
