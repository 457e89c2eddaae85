import { z } from 'zod';

export const browserSchema = z.strictObject({
  executable: z.string().min(1).optional().describe("The Chromium to use when Playwright's pinned one is absent."),
  strict: z.boolean().default(false).describe("Refuse any browser but Playwright's pinned revision."),
});
export type BrowserSettings = z.infer<typeof browserSchema>;
