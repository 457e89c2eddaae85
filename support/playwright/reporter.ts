import { readFileSync } from 'node:fs';
import type { FullConfig, FullResult, Reporter, Suite } from '@playwright/test/reporter';
import { Goldens } from '../goldens/store.js';
import { count } from '../host/text.js';
import { describeOrphans, describeOtherRenderers } from '../runs/describe.js';
import { RunFolder } from '../runs/folder.js';
import { currentSession } from './session.js';

/** Options that leave the set of tests whole. Any other argument may be a filter. */
const WHOLE_RUN_OPTION =
  /^(?:-u|-j\d*|--(?:update-snapshots|workers|reporter|add-reporter|retries|timeout|trace|quiet|forbid-only|fully-parallel)(?:=.*)?|\d+%?)$/;

/** Completes the run record with what only a reporter knows: the verdict, and whether every test ran. */
export default class PaintproofReporter implements Reporter {
  private begun: { config: FullConfig; suite: Suite } | undefined;

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.begun = { config, suite };
  }

  async onEnd({ status }: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    const session = currentSession();
    if (!session || !this.begun) return undefined;
    const run = new RunFolder(session.runDir);
    const record = await run.read();
    // Two tests that clash over one golden can each pass alone.
    const clashes = status === 'passed' ? record.shots.filter(({ outcome }) => outcome === 'error') : [];
    const hasPassed = status === 'passed' && clashes.length === 0;
    const goldens = new Goldens(session.root, session.goldensDir);
    const names = record.shots.map(({ name }) => name);
    const orphans =
      hasPassed && !record.headed && ranEverything(this.begun) ? await goldens.orphans('test', names) : undefined;
    await run.finish({ orphans, exitStatus: record.error ? 2 : hasPassed ? 0 : 1 });

    const skipped = record.shots.filter(({ outcome }) => outcome === 'skipped');
    const notes = [
      ...clashes.map(({ name, message }) => `${name}: ${message}`),
      describeOtherRenderers(record),
      describeOrphans(orphans),
      skipped.length > 0 ? `${count(skipped.length, 'golden')}: ${skipped[0]?.message}` : undefined,
    ];
    for (const note of notes) if (note) console.error(`${note}\n`);
    return clashes.length > 0 ? { status: 'failed' } : undefined;
  }
}

function ranEverything({ config, suite }: { config: FullConfig; suite: Suite }): boolean {
  const tests = suite.allTests();
  const args = config.argv.slice(config.argv.indexOf('test') + 1);
  const files = new Set(tests.map(({ location }) => location.file));
  return (
    tests.length > 0 &&
    !config.shard &&
    args.every((arg) => WHOLE_RUN_OPTION.test(arg)) &&
    [config, ...config.projects].every(({ grep, grepInvert }) => String(grep) === '/.*/' && !grepInvert) &&
    tests.every((test) => test.outcome() !== 'skipped') &&
    // A reporter is not told that `.only` narrowed the suite.
    [...files].every((file) => !/\.only\s*\(/.test(readFileSync(file, 'utf8')))
  );
}
