import type { Frame, Page } from 'playwright-core';
import { messageOf, Refusal } from '../host/errors.js';
import { count } from '../host/text.js';
import type { Progress } from '../page/still/index.js';
import type { Deadline } from './deadline.js';
import { still } from './prepare.js';
import { requestLogOf } from './requests.js';

const MAX_PAGE_HEIGHT = 60_000;

/** Timers shorter than this are fast-forwarded on a page that nobody has touched. */
export const PATIENCE_AFTER_LOAD_MS = 5000;
/** After an action it is shorter, so that the toast which the action raised is still there. */
export const PATIENCE_AFTER_ACTION_MS = 1500;

export interface SettleOptions {
  patience: number;
  wholePage: boolean;
  ignoreRequests: string[];
  /** The viewport will change before `resume`, so nothing is pinned to its present size. */
  mayResize?: boolean;
}

const LEFT_THE_DOCUMENT =
  /context was destroyed|Cannot find (default execution )?context|target navigated|Promise was collected|[Ff]rame (was|has been|got) detached|not installed/;

/** Returns with every frame at rest and its clock held, until `resume`. */
export async function settle(page: Page, options: SettleOptions, deadline: Deadline): Promise<Progress> {
  const requests = requestLogOf(page);
  await deadline.race(requests.quiet(options.ignoreRequests));
  let main: Progress | undefined;
  for (let madeRequests = false; ; ) {
    const unsettled = main?.isSweeping ? [page.mainFrame()] : loadedFrames(page);
    const frames = await deadline.race(
      Promise.all(unsettled.map((frame) => settleFrame(frame, options, madeRequests))),
    );
    [main] = frames;
    if (main && options.wholePage && main.page.height > MAX_PAGE_HEIGHT) {
      throw new Refusal(
        `The page is ${count(main.page.height, 'px', 'px')} tall or endless; the limit is ${count(MAX_PAGE_HEIGHT, 'px', 'px')}.`,
        'Set `fullPage: false` for it, or take one element.',
      );
    }
    madeRequests = await deadline.race(requests.quiet(options.ignoreRequests));
    const activity = frames.map((frame) => (frame ? frame.activity : 'it kept navigating')).find(Boolean);
    if (main && !activity && !madeRequests) return main;
    deadline.note(activity ?? 'it kept making requests');
  }
}

/** A lazy iframe has no document to evaluate in until it starts loading. */
export function isLoaded(frame: Frame): boolean {
  return /^(?!chrome-error:)./.test(frame.url());
}

/** The main frame comes first. */
export function loadedFrames(page: Page): Frame[] {
  return page.frames().filter((frame) => frame === page.mainFrame() || isLoaded(frame));
}

async function settleFrame(
  frame: Frame,
  { patience, wholePage, mayResize }: SettleOptions,
  hadAnswers: boolean,
): Promise<Progress | undefined> {
  const options = { patience, mayResize, wholePage: wholePage && !frame.parentFrame() };
  try {
    return await still.ask(frame, 'settle', options, hadAnswers);
  } catch (error) {
    if (LEFT_THE_DOCUMENT.test(messageOf(error))) return undefined;
    throw error;
  }
}

/** Undoes `settle`, the masks and all scrolling. A frame that has gone has nothing to undo. */
export async function resume(page: Page): Promise<void> {
  await Promise.allSettled(loadedFrames(page).map((frame) => still.ask(frame, 'resume')));
}
