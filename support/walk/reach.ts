import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { count, duration } from '../host/text.js';
import { type Reach, scrollToReach } from '../sight/index.js';

const MOST_HOLES = 50;
const LONGEST_PAUSE_MS = 1000;

interface Need {
  timeout: number;
  /** A target that is only looked at need not take a click. */
  isActedOn: boolean;
}

/** Scrolls to every target as a person could, and ends on the first. Throws when one cannot be seen or reached. */
export async function reachTargets(targets: Locator[], need: Need): Promise<void> {
  const endsAt = Date.now() + need.timeout;
  for (const target of targets.toReversed()) {
    for (let pause = 25; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      const isLast = Date.now() >= endsAt;
      const problem = await problemOf(target, need, isLast);
      if (!problem) break;
      if (isLast) throw new Error(problem);
      await sleep(Math.max(0, Math.min(pause, endsAt - Date.now())));
    }
  }
}

async function problemOf(target: Locator, { timeout, isActedOn }: Need, blame: boolean): Promise<string | undefined> {
  const matches = await target.count();
  if (matches === 0) return `Nothing matches ${target} after ${duration(timeout)}.`;
  if (matches > MOST_HOLES) return `${target} matches ${count(matches, 'element')}; the limit is ${MOST_HOLES}.`;
  for (let index = matches - 1; index >= 0; index--) {
    const reach = await scrollToReach(target.nth(index), { blame });
    if (reach.verdict === 'reachable' || (!isActedOn && isOnlyUnclickable(reach))) continue;
    const which = matches > 1 ? ` (match ${index + 1} of ${matches})` : '';
    return `A person could not ${isOnlyUnclickable(reach) ? 'click' : 'see'} ${target}${which}: ${reach.summary}.`;
  }
  return undefined;
}

function isOnlyUnclickable({ causes }: Reach): boolean {
  return causes[0]?.kind === 'unclickable';
}
