import type { FullConfig, Reporter, Suite, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { printable } from '../host/text.js';
import { lockNamer } from '../redcheck/locks.js';
import {
  EVIDENCE_ATTACHMENT,
  isCalledOff,
  type Plan,
  RESULT_PREFIX,
  type TestResult as Result,
  readPlan,
  type Task,
  testKey,
} from '../redcheck/plan.js';
import { testName } from '../skips/report.js';
import { ORIGIN_ANNOTATION } from '../verdict/report.js';
import { currentSession, requireSession } from './session.js';
import { setUpsOf } from './test-report.js';

const CRASH = /\b(?:Page|Target) crashed|net::ERR_|ECONN(?:REFUSED|RESET)|worker process exited/;
const REFUTATION = /^AssertionError|^\s*- waiting for (?!navigation)/m;

/** Keeps the repeats that the plan has a task for, and passes each result to the command on standard output. */
export default class RedcheckReporter implements Reporter {
  private plan: Plan | undefined;
  private readonly waiting = new Map<TestCase, Task>();
  private total = 0;
  private setUps = new Set<string | undefined>();

  printsToStdio(): boolean {
    return true;
  }

  async preprocess({ config, suite, testRun }: Parameters<NonNullable<Reporter['preprocess']>>[0]): Promise<void> {
    this.plan = readPlan(currentSession()?.runDir);
    this.setUps = setUpsOf(suite);
    if (!this.plan?.tests) return;
    // The survey has already been through the shard's filter.
    testRun.skipSharding();
    const locksOf = lockNamer(this.plan.tests, config.workers);
    for (const test of suite.allTests().filter((one) => !this.setUps.has(projectOf(one)))) {
      const task = this.plan.tests[keyOf(test)]?.tasks[test.repeatEachIndex];
      if (task) this.waiting.set(test, task);
      else testRun.exclude(test);
      // A reporter has no public way to add to a test's `lock`.
      Reflect.get(test, '_locks')?.push(...locksOf(keyOf(test), test.repeatEachIndex));
    }
  }

  onBegin(_config: FullConfig, suite: Suite): void {
    this.total = suite.allTests().filter((test) => !this.setUps.has(projectOf(test))).length;
  }

  onTestBegin(test: TestCase): void {
    this.waiting.delete(test);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    const { plan } = this;
    if (!plan || this.setUps.has(projectOf(test)) || (plan.tests && result.retry > 0)) return;
    console.log(RESULT_PREFIX + JSON.stringify({ ...resultOf(test, result), outOf: this.total }));
    if (result.status === 'skipped') return;
    // The fixture would skip these too, but only after a worker had been started for them.
    const calledOff = new Map([...new Set(this.waiting.values())].map((task) => [task, isCalledOff(plan, task)]));
    for (const [other, task] of this.waiting) if (calledOff.get(task)) other.expectedStatus = 'skipped';
  }
}

function projectOf(test: TestCase): string {
  return test.titlePath()[1] ?? '';
}

function keyOf(test: TestCase): string {
  return testKey(projectOf(test), test.titlePath().slice(2));
}

function resultOf(test: TestCase, result: TestResult): Omit<Result, 'outOf'> {
  const project = projectOf(test);
  const name = testName(requireSession().root, test.location.file, test.titlePath().slice(3));
  const serial = test.annotations.find(({ type }) => type === 'serial');
  const body = result.attachments.find((attachment) => attachment.name === EVIDENCE_ATTACHMENT)?.body;
  const errors = result.errors.map(({ message, value }) => printable(message ?? value ?? ''));
  return {
    key: keyOf(test),
    name: project ? `[${project}] ${name}` : name,
    project,
    round: test.repeatEachIndex,
    serialGroup: serial && JSON.stringify([project, test.titlePath()[2], serial.location]),
    status: statusOf(result, errors),
    isExpected: result.status === test.expectedStatus || result.status === 'skipped',
    comparesGolden: result.annotations.some(({ type }) => type === ORIGIN_ANNOTATION),
    error: errors.at(result.status === 'timedOut' ? -1 : 0),
    ms: result.duration,
    evidence: body && JSON.parse(body.toString()),
  };
}

function statusOf({ status, steps, errors: thrown }: TestResult, errors: string[]): Result['status'] {
  if (status !== 'failed' && status !== 'timedOut') return status;
  if (errors.some((error) => CRASH.test(error))) return 'broke';
  const isFailedAssertion = ({ category, error, steps: inner }: TestStep): boolean =>
    (category === 'expect' && thrown.some(({ message }) => message === error?.message)) ||
    inner.some(isFailedAssertion);
  return steps.some(isFailedAssertion) || errors.some((error) => REFUTATION.test(error)) ? 'refuted' : 'broke';
}
