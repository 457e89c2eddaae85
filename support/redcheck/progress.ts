import { type Batch, costOf } from './batch.js';
import type { Inquiry } from './inquiry.js';
import type { TestResult } from './plan.js';

export interface Progress {
  /** Runs of a test. The total grows when a red has to be confirmed, and shrinks when one calls off others. */
  done: number;
  total: number;
  /** Unknown until the survey has ended. */
  msLeft?: number;
}

/** Estimates the time left from the tests' usual lengths, and from how long such work has really taken. */
export class Estimate {
  done = 0;
  private doneMs: number;
  private left = { runs: 0, ms: 0 };
  private usualMs = new Map<string, number>();

  /** The survey, which began at `startedAt` and whose tests took `surveyMs`, is the first sample. */
  constructor(
    private readonly startedAt: number,
    surveyMs: number,
  ) {
    this.doneMs = Math.max(surveyMs, 1);
  }

  /** Real time for each millisecond of the tests' own. */
  get pace(): number {
    return (Date.now() - this.startedAt) / this.doneMs;
  }

  begin(batch: Batch, open: Inquiry[]): Progress {
    const tests = Object.entries(batch.tests);
    this.usualMs = new Map(tests.map(([key, { usualMs }]) => [key, usualMs]));
    this.left = [
      ...tests.flatMap(([, { tasks, usualMs }]) => tasks.filter(Boolean).map(() => ({ runs: 1, ms: usualMs }))),
      ...open.filter((inquiry) => batch.leavesOut(inquiry)).map(costOf),
    ].reduce((a, b) => ({ runs: a.runs + b.runs, ms: a.ms + b.ms }));
    return this.progress();
  }

  add({ key, status }: TestResult): Progress {
    const ms = this.usualMs.get(key) ?? 0;
    this.left = { runs: this.left.runs - 1, ms: this.left.ms - ms };
    if (status !== 'skipped') [this.done, this.doneMs] = [this.done + 1, this.doneMs + ms];
    return this.progress();
  }

  private progress(): Progress {
    return { done: this.done, total: this.done + this.left.runs, msLeft: this.left.ms * this.pace };
  }
}
