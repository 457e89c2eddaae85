import type { ElementHandle, Frame, Locator, Page } from 'playwright-core';
import { pageModule } from '../browser/inject.js';
import { Refusal } from '../host/errors.js';

export const inPage = pageModule<typeof import('../page/sight/index.js')>('sight');

export type Target = Locator | ElementHandle;

/** The target in its frame, or a frame's element in the frame around it. */
export interface Link {
  frame: Frame;
  element: ElementHandle<Element>;
}

/** The target first, the main frame last. */
export type Chain = [Link, ...Link[]];

/** Does not wait. A locator that matches several elements throws Playwright's strict mode violation. */
export async function withChain<T>(target: Target, use: (chain: Chain | undefined) => Promise<T>): Promise<T> {
  const owned: ElementHandle[] = 'elementHandles' in target ? await target.elementHandles() : [];
  try {
    if (owned.length > 1) owned.unshift(await (target as Locator).elementHandle({ timeout: 1000 }));
    const links: Link[] = [];
    let element = 'elementHandles' in target ? owned[0] : target;
    while (element) {
      const frame: Frame | null = await element.ownerFrame();
      if (!frame) return await use(undefined);
      links.push({ frame, element: element as ElementHandle<Element> });
      element = frame.parentFrame() ? await frame.frameElement() : undefined;
      if (element) owned.push(element);
    }
    const [first, ...rest] = links;
    if (first) refuseOtherBrowsers(first.frame.page());
    return await use(first && [first, ...rest]);
  } finally {
    for (const handle of owned) void handle.dispose().catch(() => {});
  }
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
