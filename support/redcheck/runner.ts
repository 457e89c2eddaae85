import path from 'node:path';
import type { AppAddress } from '../app/app.js';
import type { Standard } from '../baseline/standard.js';
import { Refusal } from '../host/errors.js';
import { writeAtomic } from '../host/files.js';
import { distFile } from '../host/installation.js';
import { describeExit } from '../host/process.js';
import { scratchDir } from '../host/scratch.js';
import { lastLines } from '../host/text.js';
import type { RunFolder } from '../runs/folder.js';
import { readArguments, withOptions } from '../verdict/arguments.js';
import { runPlaywright } from '../verdict/playwright.js';
import type { TestReport } from '../verdict/report.js';
import { type Plan, planFile, RESULT_PREFIX, type TestResult } from './plan.js';

export interface Rig {
  root: string;
  cwd: string;
  args: string[];
  standard: Standard;
  app?: AppAddress;
  /** Takes what the tests record. It is no run of the project's, so nothing drawn with a rule off can be approved. */
  scratchRun: RunFolder;
  signal: AbortSignal;
}

/** Playwright's options that write snapshots, repeat tests, wait for a person or compare no goldens. */
const REFUSED_OPTIONS = 'updateSnapshots repeatEach list ui uiHost uiPort debug headed ignoreSnapshots';

export function refuseUnfitArguments(args: string[]): void {
  const { options } = readArguments(args);
  const unfit = REFUSED_OPTIONS.split(' ').find((name) => options[name] !== undefined);
  const flag = unfit
    ? `--${unfit.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
    : args.find((arg) => arg === '--last-failed');
  if (flag) throw new Refusal(`redcheck cannot run with ${flag}.`, 'Drop it, or use it with `paintproof test`.');
}

/** One start of Playwright: the survey, or a batch of this many rounds. */
export async function runPlan(
  rig: Rig,
  batch: { tests: Plan['tests']; rounds: number } | undefined,
  onResult: (result: TestResult) => void,
): Promise<{ results: TestResult[]; report?: TestReport }> {
  const { cwd, scratchRun, signal } = rig;
  if (signal.aborted) return { results: [] };
  const plan: Plan = { tests: batch?.tests, marks: scratchDir('marks') };
  await writeAtomic(planFile(scratchRun.dir), JSON.stringify(plan));
  const args = withOptions(rig.args, [
    `--reporter=${path.relative(cwd, distFile('redcheck-reporter.js'))}`,
    `--output=${scratchDir('output')}`,
    `--repeat-each=${batch?.rounds ?? 1}`,
    '--update-snapshots=none',
    '--trace=off',
    ...(batch ? ['--retries=0', `--max-failures=${Number.MAX_SAFE_INTEGER}`, '--global-timeout=0'] : []),
  ]);

  const results: TestResult[] = [];
  let [unended, errorOutput] = ['', ''];
  const onOutput = (text: string, stream: string): void => {
    if (stream === 'stderr') errorOutput += text;
    const lines = stream === 'stdout' ? text.split('\n') : [''];
    lines[0] = unended + lines[0];
    unended = lines.pop() ?? '';
    for (const json of lines.flatMap((line) => line.split(RESULT_PREFIX).slice(1))) {
      const result: TestResult = JSON.parse(json);
      results.push(result);
      onResult(result);
    }
  };
  const hosted = { runDir: scratchRun.dir, app: rig.app };
  const { report, ...exit } = await runPlaywright({ ...rig, command: 'redcheck', args, hosted, onOutput });
  if (report || signal.aborted) return { results, report };
  throw new Refusal(`Playwright ended with ${describeExit(exit)} and left no report.`, lastLines(errorOutput, 20));
}
