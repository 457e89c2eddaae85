import type { ElementHandle, Frame, Locator, Page } from 'playwright-core';
import { pageModule } from '../browser/inject.js';
import { messageOf, Refusal } from '../host/errors.js';

export const inPage = pageModule<typeof import('../page/sight/index.js')>('sight');

export type Target = Locator | ElementHandle;

/** The target in its frame, or a frame's element in the frame around it. */
export interface Link {
  frame: Frame;
  element: ElementHandle<Element>;
}

/** The target first, the main frame last. */
export type Chain = [Link, ...Link[]];

const REPLACED_DOCUMENT =
  /context was destroyed|Cannot find context|[Ff]rame (?:was|has been) detached|document was replaced|adopt element handle|context they were created|Not attached to an active page|Unable to capture/;

/**
 * Does not wait. A locator that matches several elements throws Playwright's strict mode violation.
 * `giveUp` turns a navigation along the way into a result.
 */
export async function withChain<T>(
  target: Target,
  use: (chain: Chain | undefined) => Promise<T>,
  giveUp: (reason: string) => NoInfer<T>,
): Promise<T> {
  const owned: ElementHandle[] = [];
  try {
    return await use(await chainOf(target, owned));
  } catch (error) {
    if (REPLACED_DOCUMENT.test(messageOf(error))) return giveUp('the page navigated while it was measured');
    throw error;
  } finally {
    for (const handle of owned) void handle.dispose().catch(() => {});
  }
}

/** Adds the handles that it makes to `owned`. */
async function chainOf(target: Target, owned: ElementHandle[]): Promise<Chain | undefined> {
  if ('elementHandles' in target) {
    owned.push(...(await target.elementHandles()));
    if (owned.length > 1) owned.unshift(await target.elementHandle());
    return owned[0] && chainOf(owned[0], owned);
  }
  const frame = await target.ownerFrame();
  if (!frame) return undefined;
  refuseOtherBrowsers(frame.page());
  const link = { frame, element: target as ElementHandle<Element> };
  if (!frame.parentFrame()) return [link];
  const holder = await frame.frameElement();
  owned.push(holder);
  const outer = await chainOf(holder, owned);
  return outer && [link, ...outer];
}

function refuseOtherBrowsers(page: Page): void {
  const name = page.context().browser()?.browserType().name() ?? 'chromium';
  if (name !== 'chromium')
    throw new Refusal(
      `paintproof measures in Chromium alone, not in ${name}.`,
      'Keep these checks to a Chromium project.',
    );
}

const turns = new WeakMap<Page, Promise<unknown>>();

/** Two measurements of one page at once would see each other's probes. */
export function inTurn<T>(page: Page, job: () => Promise<T>): Promise<T> {
  const result = (turns.get(page) ?? Promise.resolve()).then(job);
  turns.set(
    page,
    result.catch(() => {}),
  );
  return result;
}
