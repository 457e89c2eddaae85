import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { withProjectTools } from '../app/environment.js';
import { OWN_PLAYWRIGHT_CONFIG } from '../config/load.js';
import { Refusal } from '../host/errors.js';
import { readIfPresent } from '../host/files.js';
import { distFile } from '../host/installation.js';
import { type Exit, type ProcessOptions, startProcess } from '../host/process.js';
import { scratchDir } from '../host/scratch.js';
import { stateDir } from '../host/state.js';
import { readArguments, withOptions } from './arguments.js';
import { ORDERS_VARIABLE, type Orders } from './orders.js';
import type { TestReport } from './report.js';

export interface PlaywrightRequest extends Omit<Orders, 'reportFile'>, Omit<ProcessOptions, 'env'> {
  /** The project, whose `.paintproof/` keeps Playwright's compiled files. */
  root: string;
  /** What follows `playwright test`. */
  args: string[];
  /** Default: this process's. */
  env?: NodeJS.ProcessEnv;
  /** Stops the run as Ctrl-C does: teardown runs, and there is a report. */
  signal?: AbortSignal;
}

export interface PlaywrightResult extends Exit {
  /** Absent when Playwright ended before its reporters did. */
  report?: TestReport;
  /** The last of its output, unless that was inherited. */
  output: string;
}

/** Runs the project's own Playwright with our reporter added. However this process ends, it leaves nothing behind. */
export async function runPlaywright(request: PlaywrightRequest): Promise<PlaywrightResult> {
  const { root, cwd, args, command, standard, hosted, signal, env = process.env } = request;
  signal?.throwIfAborted();
  const temporary = scratchDir('t');
  const orders: Orders = { command, standard, hosted, reportFile: path.join(scratchDir('report'), 'report.json') };
  const allArgs = withOptions(args, addedOptions(args, cwd));
  const running = startProcess([process.execPath, playwrightCli(cwd), 'test', ...allArgs], {
    ...request,
    env: withProjectTools(root, {
      // Its compiled files would go to TMPDIR too, and be compiled again on every run.
      PWTEST_CACHE_DIR: stateDir(root, 'compiled'),
      ...env,
      TMPDIR: temporary,
      [ORDERS_VARIABLE]: JSON.stringify(orders),
    }),
  });
  signal?.addEventListener('abort', running.interrupt);
  const exit = await running.exited.finally(() => signal?.removeEventListener('abort', running.interrupt));
  await running.stop();
  const report = await readIfPresent(orders.reportFile);
  return { ...exit, report: report && JSON.parse(report.toString()), output: running.output() };
}

/** The tests that these arguments select, with none of them run and none of the project's reports overwritten. */
export function listTests(request: Omit<PlaywrightRequest, 'command'>): Promise<PlaywrightResult> {
  const args = withOptions(request.args, ['--list', '--reporter=null', '--add-reporter=null', '--pass-with-no-tests']);
  return runPlaywright({ ...request, command: 'test', args, inheritOutput: false, onOutput: undefined });
}

function addedOptions(args: string[], cwd: string): string[] {
  const { addReporter, config } = readArguments(args).options;
  // Playwright splits this list at commas, which the folders above a project may hold.
  const reporters = [addReporter, path.relative(cwd, distFile('reporter.js'))].filter(Boolean);
  const usesOwnConfig = config === undefined && existsSync(path.join(cwd, OWN_PLAYWRIGHT_CONFIG));
  return [`--add-reporter=${reporters.join(',')}`, ...(usesOwnConfig ? [`--config=${OWN_PLAYWRIGHT_CONFIG}`] : [])];
}

function playwrightCli(cwd: string): string {
  try {
    return createRequire(path.join(cwd, 'package.json')).resolve('@playwright/test/cli');
  } catch {
    throw new Refusal(`@playwright/test is not installed in ${cwd}.`, 'Run: npm install --save-dev @playwright/test');
  }
}
