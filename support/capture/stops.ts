import type { ElementHandle, Frame, Page } from 'playwright-core';
import type { Rect } from '../image/geometry.js';
import type { ScrollStop } from '../page/still/scrollers.js';
import { still } from './prepare.js';
import { isLoaded } from './settle.js';

/** Scrolls the page through all that its own image of `area` cannot show, and yields at each stop. */
export async function* scrollStops(page: Page, area: Rect): AsyncGenerator<ScrollStop> {
  yield* stopsIn(page.mainFrame(), area);
  for (const frame of await framesInOrder(page)) {
    const element = (await frame.frameElement()) as ElementHandle<HTMLIFrameElement>;
    const visit = await still.call(page, 'visitFrame', element, area);
    await element.dispose();
    if (!visit) continue;
    if (visit.wasUnpainted) yield visit.stop;
    for await (const _ of stopsIn(frame)) yield visit.stop;
    await still.call(page, 'leaveFrame');
  }
}

async function* stopsIn(frame: Frame, area?: Rect): AsyncGenerator<ScrollStop> {
  const next = (): Promise<ScrollStop | undefined> => still.ask(frame, 'nextScrollStop', ...(area ? [area] : []));
  for (let stop = await next(); stop; stop = await next()) yield stop;
}

/** Playwright lists frames as they were attached, which can depend on timing. */
async function framesInOrder(page: Page): Promise<Frame[]> {
  const frames = page.mainFrame().childFrames().filter(isLoaded);
  const placed = await Promise.all(
    frames.map(async (frame) => ({ frame, box: await frame.frameElement().then((element) => element.boundingBox()) })),
  );
  return placed
    .flatMap(({ frame, box }) => (box ? [{ frame, ...box }] : []))
    .sort((a, b) => a.y - b.y || a.x - b.x)
    .map(({ frame }) => frame);
}
