import { statSync } from 'node:fs';
import path from 'node:path';
import { describeInherited } from '../baseline/inherited.js';
import { loadConfig } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { INTERRUPTED, messageOf, Refusal } from '../host/errors.js';
import { describeExit, type Exit, type ProcessOptions } from '../host/process.js';
import { scratchDir } from '../host/scratch.js';
import { RunFolder } from '../runs/folder.js';
import type { RunRecord } from '../runs/record.js';
import { VERDICT, type VerdictEntry } from '../runs/verdict-entry.js';
import { appendSkips, readSkipReport, SKIP_REPORT_VARIABLE } from '../skips/report.js';
import { argumentsToRepeat, readArguments } from './arguments.js';
import { describeRun } from './notes.js';
import { type PlaywrightResult, runPlaywright } from './playwright.js';
import type { TestReport } from './report.js';
import { standardForSpecs } from './spec-standard.js';
import { countsOf, NO_VERDICT, reachVerdict, type Verdict } from './verdict.js';

export interface TestRequest extends Omit<ProcessOptions, 'env'> {
  /** The command that the run's record belongs to. Default: `test`. */
  command?: 'test' | 'walk';
  /** What follows `playwright test`. */
  args: string[];
  /** A revision to draw and compare with, in place of the goldens. */
  against?: string;
  signal?: AbortSignal;
  notice(text: string): void;
}

export interface TestOutcome extends Verdict {
  exitStatus: number;
  /** Why there is no verdict. */
  error?: string;
  /** Paragraphs on the goldens and the baseline. */
  notes: string[];
  report?: TestReport;
  recorded?: [RunRecord, RunFolder];
}

/** Runs the project's specs and judges the run. A run that could not be judged has an `error` and status 2. */
export async function runTests(request: TestRequest): Promise<TestOutcome> {
  let result: PlaywrightResult | undefined;
  try {
    const config = await configFor(request);
    let log = '';
    const standard = await standardForSpecs({
      ...request,
      config,
      log: (text) => {
        log += text;
      },
    });
    const skipReport = path.join(scratchDir('skips'), 'skips.jsonl');
    const env = { ...process.env, [SKIP_REPORT_VARIABLE]: skipReport };
    result = await runPlaywright({ command: 'test', ...request, root: config.root, standard, env });

    const outcome = await judge(result, request, config, skipReport);
    if (!outcome.recorded) return outcome;
    const [record, run] = outcome.recorded;
    if (log) run.log('baseline', log);
    const inherited = await describeInherited(config.root, standard, record);
    return { ...outcome, notes: [...outcome.notes, ...(inherited ? [inherited] : [])] };
  } catch (error) {
    const isInterrupted = request.signal?.aborted ?? false;
    if (!isInterrupted && !(error instanceof Refusal)) throw error;
    const report = result?.report;
    const ending = isInterrupted
      ? { exitStatus: INTERRUPTED, error: 'Interrupted.' }
      : { exitStatus: 2, error: messageOf(error) };
    if (report?.runDir) await new RunFolder(report.runDir).finish(ending);
    return { ...NO_VERDICT, counts: countsOf(report?.tests ?? []), notes: [], report, ...ending };
  }
}

/** paintproof's config is found from the folder of Playwright's, as the run itself finds it. */
export function configFor({ cwd, args }: Pick<TestRequest, 'cwd' | 'args'>): Promise<Config> {
  const given = path.resolve(cwd, readArguments(args).options.config ?? '.');
  return loadConfig(statSync(given, { throwIfNoEntry: false })?.isDirectory() ? given : path.dirname(given));
}

async function judge(
  result: PlaywrightResult,
  request: TestRequest,
  config: Config,
  skipReport: string,
): Promise<TestOutcome> {
  const { report } = result;
  if (!report) {
    throw new Refusal(
      `Playwright ended with ${describeExit(result)} and left no report, so nothing is known to have been checked.`,
      result.code === 0
        ? 'Look for process.exit in the config, global set-up and reporters.'
        : 'Its own message is above.',
    );
  }
  const run = report.runDir ? new RunFolder(report.runDir) : undefined;
  const record = await run?.read();
  if (record?.error) throw new Refusal(record.error);
  request.signal?.throwIfAborted();

  const written = await readSkipReport(skipReport);
  const verdict = await reachVerdict({ report, written, args: request.args, allowances: config.skips });
  // An outer run, such as the gate's, keeps accounts of its own.
  appendSkips(verdict.skips);
  const problems = [...verdict.problems, ...(verdict.counts.failed > 0 ? [] : runnerProblems(report, result))];
  const exitStatus = verdict.counts.failed === 0 && problems.length === 0 ? 0 : 1;
  if (!run || !record) return { ...verdict, problems, exitStatus, notes: [], report };
  // A spec that did not run may be the one that uses a golden.
  const isWhole = verdict.isWhole && verdict.skips.length + verdict.counts.skipped === 0;
  await run.addEntry(VERDICT, { isWhole, counts: verdict.counts } satisfies VerdictEntry);
  // They are given again in the project's folder, so from any other they could select other tests.
  const args = request.cwd === config.root ? argumentsToRepeat(request.args, request.against) : undefined;
  const finished = await run.finish({
    exitStatus,
    args,
    orphans: isWhole && exitStatus === 0 ? record.orphans : undefined,
  });
  return {
    ...verdict,
    problems,
    exitStatus,
    notes: await describeRun(finished, run, report.status),
    report,
    recorded: [finished, run],
  };
}

/** Why Playwright failed a run in which no test failed. */
function runnerProblems({ errors, status }: TestReport, exit: Exit): string[] {
  // A reporter of the project's can turn a failed run's exit status to 0.
  if (exit.code === 0 && status === 'passed' && errors.length === 0) return [];
  return [`Playwright failed the run${errors[0] ? `: ${errors[0].split('\n')[0]}` : ` with ${describeExit(exit)}.`}`];
}
