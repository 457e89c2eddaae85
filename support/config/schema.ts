import * as z from 'zod';
import { appSchema } from './app.js';
import { auditSettings } from './audit.js';
import { baselineSettings } from './baseline.js';
import { browserSchema } from './browser.js';
import { gateSettings } from './gate.js';
import { pagesSchema, viewSettings } from './pages.js';
import { skipsSettings } from './skips.js';

export const configSchema = z.strictObject({
  app: appSchema.optional().describe('The app under test.'),
  browser: browserSchema.prefault({}).describe('Which Chromium draws the pages.'),
  pages: pagesSchema.optional().describe("Paths or entries. Default: a folder's HTML files, or an app's links."),
  ...viewSettings,
  offline: z.boolean().default(false).describe('Fail every request to a host other than the app and loopback.'),
  now: z.iso.datetime({ offset: true }).default('2025-01-15T12:00:00Z').describe('The date that `check` shows pages.'),
  timeout: z.number().positive().default(30_000).describe('Milliseconds that one capture may take.'),
  ignoreRequests: z
    .array(z.string().min(1))
    .default([])
    .describe('Parts of URLs never waited for, such as long polls.'),
  crawlLimit: z.int().positive().default(200).describe('The most pages found by following links.'),
  workers: z.int().positive().optional().describe('Pages drawn at once. Default: from the number of cores.'),
  ...baselineSettings,
  ...skipsSettings,
  ...auditSettings,
  ...gateSettings,
});

/** What a user writes in `paintproof.config.ts`. */
export type UserConfig = z.input<typeof configSchema>;

export interface Config extends z.output<typeof configSchema> {
  /** The project's folder, which holds `goldens/` and `.paintproof/`. Relative paths start here. */
  root: string;
  /** Absent when the project has no config file. */
  file?: string;
}
