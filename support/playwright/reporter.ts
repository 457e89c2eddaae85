import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { goldensOf } from '../goldens/store.js';
import { writeJson } from '../host/files.js';
import { printable } from '../host/text.js';
import { RunFolder } from '../runs/folder.js';
import type { RunRecord } from '../runs/record.js';
import { readArguments } from '../verdict/arguments.js';
import { describeRun } from '../verdict/notes.js';
import { currentOrders } from '../verdict/orders.js';
import { specFilesOf, type TestReport } from '../verdict/report.js';
import { type ObservedRun, reportOf } from './test-report.js';

/** The config and `paintproof test` may each add this reporter. One of the two does the work. */
const reported = new WeakSet<Suite>();

/** Completes the run record with what only a reporter knows, and reports to the command that started the run. */
export default class PaintproofReporter implements Reporter {
  private readonly orders = currentOrders();
  private readonly errors: string[] = [];
  private run: ObservedRun | undefined;

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    if (!reported.has(suite)) this.run = { config, suite, errors: this.errors };
    reported.add(suite);
  }

  onError({ message, value }: TestError): void {
    this.errors.push(printable(message ?? value ?? ''));
  }

  async onEnd({ status }: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    if (!this.run) return undefined;
    const report = reportOf(this.run, status);
    const run = report.runDir ? new RunFolder(report.runDir) : undefined;
    const record = run && (await finishRun(run, report, this.run.config));
    if (this.orders) await writeJson(this.orders.reportFile, report);
    const notes = run && record && !this.orders ? await describeRun(record, run, status) : [];
    for (const note of notes) console.error(`${printable(note)}\n`);
    return status === 'passed' && record?.exitStatus ? { status: 'failed' } : undefined;
  }
}

async function finishRun(run: RunFolder, report: TestReport, config: FullConfig): Promise<RunRecord> {
  const record = await run.read();
  // Two tests that clash over one golden can each pass alone.
  const hasPassed = report.status === 'passed' && record.shots.every(({ outcome }) => outcome !== 'error');
  const orphans = hasPassed && ranEverything(report, config) ? await orphansOf(record, report) : undefined;
  return run.finish({ orphans, exitStatus: record.error ? 2 : hasPassed ? 0 : 1 });
}

function ranEverything({ tests }: TestReport, config: FullConfig): boolean {
  return (
    tests.length > 0 &&
    tests.every(({ outcome }) => outcome === 'passed') &&
    !config.shard &&
    config.argv.includes('test') &&
    readArguments(config.argv.slice(config.argv.indexOf('test') + 1)).isWhole &&
    // A project with `default: false` is left out of a run that does not name it.
    config.projects.every(({ name }) => tests.some(({ project }) => project === name)) &&
    [config, ...config.projects].every(({ grep, grepInvert }) => String(grep) === '/.*/' && !grepInvert)
  );
}

async function orphansOf(record: RunRecord, { root, tests }: TestReport): Promise<string[] | undefined> {
  if (record.command !== 'test' || record.headed || record.against) return undefined;
  const names = record.shots.map(({ name }) => name);
  const orphans = await goldensOf(root, record).orphans('test', names);
  if (orphans.length === 0) return orphans;
  // A reporter is not told that `.only` narrowed the suite.
  const sources = new (await import('../skips/sources.js')).Sources();
  const uses = sources.reachedFrom(specFilesOf(tests)).flatMap((file) => sources.scan(file)?.bypasses ?? []);
  return uses.some(({ component }) => component === 'test.only') ? undefined : orphans;
}
