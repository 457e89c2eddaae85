import type { ExpectMatcherState, Locator, MatcherReturnType } from '@playwright/test';
import { Refusal } from '../host/errors.js';
import {
  measureContainment,
  measureReadability,
  measureSight,
  rememberScrolling,
  type Sight,
  scrollToReach,
} from '../sight/index.js';
import { assertEventually, requireLocator, type TimeoutOption } from './sight-assertion.js';

export interface SeenOptions extends TimeoutOption {
  /** The share that must be seen, from 0 to 1. With 0, any part will do. Default: all of it. */
  atLeast?: number;
}

export interface ReadableOptions extends TimeoutOption {
  /** The least ratio, from 1 to 21. Default: WCAG AA, which is 4.5, or 3 for large text. */
  contrast?: number;
}

/** Half of an element comes out a few pixels either side of 0.5. */
const SHARE_SLACK = 0.005;

async function toBeSeen(
  this: ExpectMatcherState,
  locator: Locator,
  { atLeast, timeout }: SeenOptions = {},
): Promise<MatcherReturnType> {
  requireLocator('toBeSeen', locator);
  if (atLeast !== undefined && !(typeof atLeast === 'number' && atLeast >= 0 && atLeast <= 1)) {
    throw new Refusal(`atLeast is ${atLeast}.`, 'Give a share from 0 to 1, such as 0.5 for half.');
  }
  const least = atLeast ?? (this.isNot ? 0 : 1);
  const isEnough = ({ verdict, share }: Sight): boolean =>
    verdict === 'seen' || (verdict === 'partial' && least < 1 && share >= least - SHARE_SLACK);
  const percent = `${Number((least * 100).toFixed(1))}%`;
  const wanted = least === 0 ? 'some' : least === 1 ? 'all' : `at least ${percent}`;
  const unwanted = least === 0 ? 'none' : `less than ${percent}`;
  return assertEventually(this, locator, {
    matcher: 'toBeSeen',
    expected: `${this.isNot ? unwanted : wanted} of it is seen`,
    timeout,
    measure: (options) => measureSight(locator, options),
    holds: (sight) => sight.verdict !== 'unknown' && isEnough(sight) !== this.isNot,
  });
}

async function toBeReadable(
  this: ExpectMatcherState,
  locator: Locator,
  { contrast, timeout }: ReadableOptions = {},
): Promise<MatcherReturnType> {
  requireLocator('toBeReadable', locator);
  return assertEventually(this, locator, {
    matcher: 'toBeReadable',
    expected: this.isNot ? 'not readable' : 'readable',
    timeout,
    measure: (options) => measureReadability(locator, { ...options, contrast }),
    holds: ({ verdict }) => verdict === (this.isNot ? 'unreadable' : 'readable'),
  });
}

/** The container may be left out: `toStayInside({ timeout })`. */
async function toStayInside(
  this: ExpectMatcherState,
  locator: Locator,
  containerOrOptions?: Locator | string | TimeoutOption,
  options: TimeoutOption = {},
): Promise<MatcherReturnType> {
  requireLocator('toStayInside', locator);
  const given =
    typeof containerOrOptions === 'string' ? locator.page().locator(containerOrOptions) : (containerOrOptions ?? {});
  const [container, { timeout }] = 'elementHandles' in given ? [given, options] : [undefined, { ...given, ...options }];
  if ('ownerFrame' in given) throw new Refusal('The container is an element handle.', 'Give a locator or a selector.');
  return assertEventually(this, locator, {
    matcher: 'toStayInside',
    expected: `${this.isNot ? 'some' : 'no'} paint outside ${container ?? 'its box'}`,
    timeout,
    measure: (sightOptions) => measureContainment(locator, container, sightOptions),
    holds: ({ verdict }) => verdict === (this.isNot ? 'spills' : 'inside'),
  });
}

async function toBeReachable(
  this: ExpectMatcherState,
  locator: Locator,
  { timeout }: TimeoutOption = {},
): Promise<MatcherReturnType> {
  requireLocator('toBeReachable', locator);
  // The page stays scrolled between tries, since content that fades in on scroll needs the time.
  const scrollBacks: (() => Promise<void>)[] = [];
  try {
    return await assertEventually(this, locator, {
      matcher: 'toBeReachable',
      expected: this.isNot ? 'not reachable' : 'reachable',
      timeout,
      measure: async (options) => {
        scrollBacks.unshift(await rememberScrolling(locator));
        return scrollToReach(locator, options);
      },
      holds: ({ verdict }) => verdict === (this.isNot ? 'unreachable' : 'reachable'),
    });
  } finally {
    for (const scrollBack of scrollBacks) await scrollBack();
  }
}

export const sightMatchers = { toBeSeen, toBeReadable, toStayInside, toBeReachable };
