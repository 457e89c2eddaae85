import * as z from 'zod';

const text = z.string().min(1);

export const appSchema = z
  .strictObject({
    dir: text.optional().describe('A folder of static files to serve.'),
    url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe('An app that is already running.'),
    serve: text.optional().describe('The command that serves the app. It may use `{bin}` and `{port}`.'),
    build: text.optional().describe('A command run once per run, with your real environment. It may write `{bin}`.'),
    env: z.record(z.string(), z.string()).default({}).describe('Variables set for the app. Values may use `{port}`.'),
    passEnv: z.array(text).default([]).describe('Names of your variables that the app also gets.'),
    port: z.int().min(1).max(65_535).optional().describe('The port of an app that can only listen on a fixed one.'),
    ready: z.string().startsWith('/').default('/').describe('The path that answers once the app is ready.'),
    startTimeout: z.number().positive().default(60_000).describe('Milliseconds that the app may take to answer.'),
    fallback: text.optional().describe('With `dir`: the file served for unknown routes of a single-page app.'),
  })
  .refine(({ dir, url, serve }) => [dir, url, serve].filter(Boolean).length === 1, {
    error: 'give exactly one of dir, url and serve',
  });
export type AppSettings = z.infer<typeof appSchema>;
