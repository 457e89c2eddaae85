import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from '@playwright/test';
import { Refusal } from '../host/errors.js';
import { printable } from '../host/text.js';
import { describeShot } from '../runs/describe.js';
import { isPassing } from '../runs/record.js';
import { formatFailure } from './failure.js';
import { compareWithGolden, type GoldenOptions, nextSteps } from './golden-comparison.js';

export async function toMatchGolden(
  this: ExpectMatcherState,
  subject: Page | Locator,
  name: string,
  options: GoldenOptions = {},
): Promise<MatcherReturnType> {
  if (this.isNot) throw new Refusal('toMatchGolden has no `.not`: any broken page would pass it.');
  if (typeof name !== 'string')
    throw new Refusal('toMatchGolden needs a name.', "For example: toMatchGolden('orders').");
  const shot = await compareWithGolden(subject, name, options);
  const message = (): string =>
    formatFailure(this, {
      matcher: 'toMatchGolden',
      receiver: 'goto' in subject ? 'page' : 'locator',
      facts: { Locator: 'goto' in subject ? undefined : String(subject), Golden: shot.name, Outcome: shot.outcome },
      details: [...describeShot(shot).map(printable), ...nextSteps(shot)],
    });
  return { name: 'toMatchGolden', pass: isPassing(shot), message };
}
