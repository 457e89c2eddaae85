import { existsSync } from 'node:fs';
import { withProjectTools } from '../app/environment.js';
import type { Config } from '../config/schema.js';
import { Refusal } from '../host/errors.js';
import { withoutGitVariables } from '../host/git.js';
import { neededInstalls } from '../host/packages.js';
import { describeExit, runProcess, viaShell } from '../host/process.js';
import { snapshotOfRevision } from '../host/snapshot.js';
import { lastOutput } from '../host/text.js';
import { type Workspace, withWorkspace } from '../host/workspace.js';
import { describeRevision, type Revision } from './revision.js';

/** These would aim the revision's commands at the user's checkout, reports or screen. */
const OUTER_VARIABLES =
  /^(?:INIT_CWD|PWD|npm_config_local_prefix|npm_package_.*|HEADED|SLOWMO|STEP_BY_STEP|PWDEBUG|GITHUB_STEP_SUMMARY|PAINTPROOF_(?:SKIP_REPORT|REQUIRE|WALK|PACE)|PLAYWRIGHT_LAST_RUN_OUTPUT_FILE)$/;

export interface Drawing {
  config: Config;
  revision: Revision;
  notice(text: string): void;
  log(text: string): void;
}

export function revisionEnvironment(): NodeJS.ProcessEnv {
  const variables = Object.entries(withoutGitVariables(process.env));
  return Object.fromEntries(variables.filter(([name]) => !OUTER_VARIABLES.test(name)));
}

/** Runs `draw` in a private copy of the revision that has its own packages. A refusal names the revision. */
export async function withRevision<T>(drawing: Drawing, draw: (workspace: Workspace) => Promise<T>): Promise<T> {
  const { config, revision, notice } = drawing;
  const snapshot = await snapshotOfRevision(config.root, revision.commit);
  const onWait = (): void => notice('Waiting for another run that is drawing a baseline.');
  try {
    return await withWorkspace({ name: 'baseline', snapshot, onWait }, async (workspace) => {
      if (!existsSync(workspace.root)) throw new Refusal(`It has no folder ${snapshot.repository.prefix}.`);
      notice(`Drawing ${describeRevision(revision)} in a private workspace.`);
      await install(workspace, drawing);
      if (config.baseline.prepare) await runStep('baseline.prepare', config.baseline.prepare, workspace.root, drawing);
      return draw(workspace);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(`${describeRevision(revision)} could not be drawn. ${error.message}`);
  }
}

async function install(workspace: Workspace, drawing: Drawing): Promise<void> {
  const { install: custom } = drawing.config.baseline;
  if (custom === false) return;
  const steps = custom ? [{ command: custom, cwd: workspace.root }] : await neededInstalls(workspace);
  if (steps.length === 0) return;
  if (!custom) drawing.notice('Its lockfile differs from yours, so its own packages are being installed.');
  await workspace.keep([], { ownModules: true });
  for (const { command, cwd } of steps) await runStep('baseline.install', command, cwd, drawing);
}

async function runStep(setting: string, command: string, cwd: string, { log }: Drawing): Promise<void> {
  const env = withProjectTools(cwd, revisionEnvironment());
  const result = await runProcess(viaShell(command), { cwd, env, onOutput: log });
  if (result.code === 0) return;
  throw new Refusal(`\`${command}\` (${setting}) failed with ${describeExit(result)}.`, lastOutput(result.output));
}
