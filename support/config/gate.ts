import path from 'node:path';
import * as z from 'zod';

const LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000;

const text = z.string().trim().min(1);
const name = z.string().regex(/^\p{L}[\p{L}\d_.:-]{0,63}$/u, 'start with a letter; use letters, digits and _ . : -');
const timeout = z.number().positive().max(LONGEST_TIMEOUT_MS).default(1_800_000);
const globs = z.array(text).min(1);

export function isProjectPath(file: string): boolean {
  const segments = path.normalize(file).split('/').filter(Boolean);
  return !path.isAbsolute(file) && !segments.some((segment) => ['.', '..', '.git'].includes(segment));
}

const projectPath = text
  .refine(isProjectPath, 'give a path inside the project')
  .overwrite((file) => path.normalize(file).replace(/\/$/, ''));

/** The program that a command starts with. A path is the project's own script, which is no tool. */
export function firstProgram(command: string): string | undefined {
  return /^[\w.+-]+(?=\s|$)/.exec(command)?.[0];
}

const laneSchema = z
  .strictObject({
    run: text.optional().describe('The command. Bash runs it in the project, with `-e` and `pipefail`.'),
    env: z.record(text, z.string()).default({}).describe('Variables set for the command.'),
    timeout: timeout.describe('Milliseconds until the lane fails and all that it started is killed.'),
    needs: z.array(name).default([]).describe('Lanes that must pass first.'),
    tools: z.array(text).min(1).optional().describe('Programs that must be installed for the lane to run.'),
    optional: z.boolean().default(false).describe("Skip when one of `tools`, or the command's first word, is missing."),
    slow: z.boolean().default(false).describe('Runs only with `--slow`, by name, or for a lane that needs it.'),
    fast: z.boolean().default(false).describe('Runs with `--fast`, and so in the pre-commit hook.'),
    group: name.optional().describe('Lanes of one group share a CI job.'),
    inputs: globs.optional().describe('With `--changed`: globs of the files that reach the lane. Default: all.'),
    changed: z
      .strictObject({
        files: globs.describe('Globs of the files that reach only part of the lane.'),
        run: text.describe('Replaces `run` when only such files changed. It may use `{files}` and `{base}`.'),
      })
      .optional()
      .describe('With `--changed`: how to run part of the lane.'),
    regenerates: z
      .array(text.refine((glob) => isProjectPath(glob.replace(/^!/, '')), 'give a glob inside the project'))
      .min(1)
      .optional()
      .describe('Globs of the committed files that the command must write again, byte for byte.'),
    exempt: z
      .record(text, z.string().trim().min(1, 'say why these files are exempt'))
      .default({})
      .describe('Globs that `regenerates` and `watch` pass over, each with its reason.'),
    identical: z
      .array(z.array(projectPath).refine((files) => new Set(files).size > 1, 'give two or more different files'))
      .optional()
      .describe('In place of `run`: groups of files that must have the same bytes, the original first.'),
    watch: globs.optional().describe('With `identical`: globs of the files among which no other copy may exist.'),
  })
  .superRefine((lane, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    if (!lane.run === !lane.identical) refuse('run', 'give exactly one of run and identical');
    if (lane.identical?.length === 0 && !lane.watch) refuse('identical', 'give a group, or folders to watch');
    if (lane.watch && !lane.identical) refuse('watch', 'it goes with identical');
    if (lane.regenerates && (!lane.run || lane.changed)) refuse('regenerates', 'it goes with run, and not changed');
    if (lane.slow && lane.fast) refuse('fast', 'a lane cannot be both slow and fast');
    if (lane.optional && !lane.tools && !firstProgram(lane.run ?? '')) refuse('tools', 'name what may be missing');
  });
export type LaneSettings = z.infer<typeof laneSchema>;

const gateSchema = z.strictObject({
  main: text.optional().describe("The main branch. Default: origin's default branch, `main` or `master`."),
  setup: text.optional().describe('A command run in the workspace before the lanes, such as `npm ci`.'),
  setupTimeout: timeout.describe('Milliseconds that `setup` may take.'),
  cache: z.array(projectPath).default([]).describe('Untracked paths that the workspace keeps between runs.'),
  cacheLimit: z.number().positive().default(5000).describe('Megabytes kept, with the packages that `setup` installs.'),
  clearEnv: z.array(text).default([]).describe('More variables that lanes must not see. `*` is any text.'),
});

export const gateSettings = {
  lanes: z
    .record(name, laneSchema, {
      error: (issue) => (issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined),
    })
    .default({})
    .describe("The gate's checks by name, in the order that they run."),
  gate: gateSchema.prefault({}).describe("The gate's workspace."),
};
