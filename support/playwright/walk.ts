import type { PlaywrightTestArgs, PlaywrightWorkerOptions, TestDetails, TestInfo } from '@playwright/test';
import type { Step, Walk } from '../walk/definition.js';
import { plansOf } from '../walk/plan.js';
import { addToCatalogue, currentRequest, isRequested, WALK_TAG } from '../walk/request.js';
import { test as ownTest } from './fixtures.js';
import type { GoldenOptions } from './golden-comparison.js';
import { callerOf } from './walk-caller.js';

export type WalkStep = Step<GoldenOptions>;

type Fixtures = PlaywrightTestArgs & PlaywrightWorkerOptions;
type Declare = (
  title: string,
  details: TestDetails,
  body: (fixtures: Fixtures, info: TestInfo) => Promise<void>,
) => void;

export interface WalkOptions<Subject = object> extends Walk<Subject, GoldenOptions> {
  /** An extension of paintproof's `test`, for its automatic fixtures and its own `page`. */
  test?: Declare;
}

/** Declares one test for each subject of a guided walk. */
export function walk<Subject = object>(name: string, options: WalkOptions<Subject>): void {
  const { test = ownTest, ...definition } = options ?? {};
  const callAsCaller = callerOf(walk);
  const plans = plansOf(name, definition);
  for (const plan of plans) {
    addToCatalogue(plan);
    if (!isRequested(plan, currentRequest())) continue;
    const title = plan.subject ? `${name} on ${plan.subject}` : name;
    callAsCaller(test as Declare, title, { tag: WALK_TAG }, async ({ page, headless }, info) => {
      const { takeWalk } = await import('./walk-test.js');
      await takeWalk(plan, plans, { page, isHeaded: !headless }, info);
    });
  }
}
