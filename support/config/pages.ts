import type { Page } from 'playwright-core';
import * as z from 'zod';

export const MAX_WIDTH = 8192;
const widthsSchema = z.array(z.int().min(100).max(MAX_WIDTH)).min(1);

export const toleranceSchema = z
  .strictObject({
    pixels: z.int().nonnegative().optional().describe('How many pixels may differ by more than `channelStep`.'),
    channelStep: z.int().min(0).max(254).optional().describe('The largest step of a channel that is not a change.'),
    reason: z.string().trim().min(1, 'say why this shot cannot be exact').describe('Why this shot cannot be exact.'),
  })
  .refine(({ pixels, channelStep }) => pixels !== undefined || channelStep !== undefined, {
    error: 'give pixels, channelStep or both',
  });
export type Tolerance = z.infer<typeof toleranceSchema>;

/** Set for all pages at the top of the config, or for one page in its entry. */
export const viewSettings = {
  widths: widthsSchema.optional().describe('Viewport widths. Default: 375, 768 and 1280.'),
  height: z.int().min(100).max(8192).optional().describe('Viewport height. Default: 720.'),
  mask: z
    .array(z.string().min(1))
    .optional()
    .describe("Selectors of elements to leave out. A page's add to the top's."),
  colorScheme: z.enum(['light', 'dark']).optional().describe('`prefers-color-scheme`. Default: light.'),
  deviceScale: z.number().min(1).max(4).optional().describe('Device pixels per CSS pixel. Default: 1.'),
  storageState: z.string().min(1).optional().describe('A Playwright storage-state file, for signed-in pages.'),
  fullPage: z.boolean().optional().describe('`false` takes the viewport alone. Default: true.'),
  scrollers: z.boolean().optional().describe('`false` leaves out what scrolling boxes hide. Default: true.'),
};

const pagePath = z.string().min(1);
const pageEntry = z.strictObject({
  path: pagePath.describe("The page's path in the app."),
  name: z.string().min(1).optional().describe("The golden's name before `@width`. Default: from the path."),
  ...viewSettings,
  element: z.string().min(1).optional().describe('The selector of the one element to take.'),
  before: z
    .custom<(page: Page) => unknown>((value) => typeof value === 'function', 'expected a function')
    .optional()
    .describe('A step run on the loaded Playwright page before the shot.'),
  status: z.int().min(200).max(599).optional().describe('The HTTP status expected. Default: any success.'),
  allowBlank: z.boolean().optional().describe('Accept a page that paints nothing.'),
  tolerance: toleranceSchema.optional().describe('Lets this page differ a little.'),
});
export type PageSettings = z.infer<typeof pageEntry>;

export const pagesSchema = z.array(
  z.preprocess<unknown, typeof pageEntry, string | z.input<typeof pageEntry>>(
    (entry) => (typeof entry === 'string' ? { path: entry } : entry),
    pageEntry,
  ),
);
