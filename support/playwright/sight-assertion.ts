import { setTimeout as delay } from 'node:timers/promises';
import type { ExpectMatcherState, Locator, MatcherReturnType } from '@playwright/test';
import { Refusal } from '../host/errors.js';
import { pagePathOf, printable } from '../host/text.js';
import { RunFolder } from '../runs/folder.js';
import { SIGHTINGS, type Sighting } from '../runs/sightings.js';
import type { Finding, SightOptions } from '../sight/index.js';
import { formatFailure } from './failure.js';
import { nameOfTest, runningTest } from './running-test.js';
import { currentSession } from './session.js';

export interface TimeoutOption {
  /** Milliseconds to retry for. Default: the `expect` time-out. */
  timeout?: number;
}

export interface Assertion<Result extends Finding> extends TimeoutOption {
  matcher: string;
  expected: string;
  measure(options: SightOptions): Promise<Result>;
  /** Whether the result satisfies the assertion as it was written, with its `.not`. */
  holds(result: Result): boolean;
}

/** Playwright's own. The last one repeats. */
const PAUSES_MS = [20, 50, 100, 100, 500];

export function requireLocator(matcher: string, receiver: Locator): void {
  if (typeof receiver?.elementHandles !== 'function')
    throw new Refusal(`${matcher} can be only used with Locator object.`);
}

/** Polls for the verdict alone, and looks for the culprit once, when time is up. */
export async function assertEventually<Result extends Finding>(
  state: ExpectMatcherState,
  locator: Locator,
  { matcher, expected, measure, holds, timeout = state.timeout }: Assertion<Result>,
): Promise<MatcherReturnType> {
  const passed = { name: matcher, pass: !state.isNot, message: () => '' };
  const deadline = timeout === 0 ? Number.POSITIVE_INFINITY : performance.now() + timeout;
  for (let attempt = 0; performance.now() < deadline; attempt++) {
    if (holds(await measure({ blame: false }))) return passed;
    await delay(Math.max(0, Math.min(PAUSES_MS[attempt] ?? 500, deadline - performance.now())));
  }
  const result = await measure({ picture: true });
  if (holds(result)) return passed;

  await report(matcher, state.isNot, locator, result);
  const facts = {
    Locator: String(locator),
    Expected: expected,
    Received: printable(result.summary),
    Timeout: `${timeout}ms`,
  };
  const message = (): string => formatFailure(state, { matcher, receiver: 'locator', facts });
  return { name: matcher, pass: state.isNot, expected, actual: result.summary, message };
}

async function report(matcher: string, isNot: boolean, locator: Locator, { summary, picture }: Finding): Promise<void> {
  const info = runningTest();
  if (picture) await info?.attach(`${matcher}.png`, { body: picture, contentType: 'image/png' });
  const session = currentSession();
  if (!session || !info) return;
  const run = new RunFolder(session.runDir);
  const sighting: Sighting = {
    test: nameOfTest(info),
    matcher: isNot ? `not.${matcher}` : matcher,
    locator: String(locator),
    page: pagePathOf(locator.page().url()),
    message: summary,
    picture: picture && (await run.addImage(picture)),
  };
  await run.addEntry(SIGHTINGS, sighting);
}
