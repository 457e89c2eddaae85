import * as z from 'zod';
import { imageIdSchema } from './record.js';

/** The kind of run entry that holds a failed visibility check. */
export const SIGHTINGS = 'sightings';

export const sightingSchema = z.object({
  test: z.string(),
  matcher: z.string(),
  locator: z.string(),
  page: z.string(),
  /** The share, the cause and the culprit, in one sentence. */
  message: z.string(),
  /** Marks the hidden part and the culprit. */
  picture: imageIdSchema.optional(),
});
export type Sighting = z.infer<typeof sightingSchema>;
