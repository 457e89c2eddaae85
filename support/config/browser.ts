import * as z from 'zod';

export const browserSchema = z.strictObject({
  executable: z.string().min(1).optional().describe("The Chromium to use when Playwright's pinned one is absent."),
  endpoint: z
    .url({ protocol: /^wss?$/ })
    .optional()
    .describe('A Playwright server to draw with. `executable` is then a path on that machine.'),
  strict: z.boolean().default(false).describe("Refuse any browser but Playwright's pinned revision."),
});
export type BrowserSettings = z.infer<typeof browserSchema>;
