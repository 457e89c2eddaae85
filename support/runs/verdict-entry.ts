import { z } from 'zod';

/** The kind of run entry, one to a run, that holds what joining shards needs beyond the record. */
export const VERDICT = 'verdict';

export const verdictEntrySchema = z.object({
  /** Nothing but `--shard` kept a shot from being taken: no filter, no skip and no `.only`. */
  isWhole: z.boolean(),
  /** For `test`. */
  counts: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }).optional(),
});
export type VerdictEntry = z.infer<typeof verdictEntrySchema>;
