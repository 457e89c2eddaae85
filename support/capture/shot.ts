import type { ElementHandle, Locator, Page } from 'playwright-core';
import { screenshot } from '../browser/cdp.js';
import { withWholeSurface } from '../browser/surface.js';
import { Refusal } from '../host/errors.js';
import { count } from '../host/text.js';
import { areaOf, type Rect } from '../image/geometry.js';
import { MAX_PIXELS } from '../image/png.js';
import { DIVIDER, Stack } from '../image/stack.js';
import type { ScrollOffset } from '../page/still/scrollers.js';
import { Deadline, type Limits } from './deadline.js';
import { still } from './prepare.js';
import { type FailedResource, requestLogOf } from './requests.js';
import { settle } from './settle.js';
import { scrollStops } from './stops.js';

export interface ShotOptions extends Limits {
  patience: number;
  element?: Locator;
  fullPage?: boolean;
  scrollers?: boolean;
  mask?: (Locator | string)[];
  /** The document's expected HTTP status. Default: anything under 400. */
  status?: number;
  /** Nothing else runs until it is done, so a little more work is worth a frame less. */
  isAwaited?: boolean;
}

/** A strip below the page's own image that shows a band of it again, with its scrolling boxes moved on. */
export interface Pane {
  /** The strip's first row in the image, in image pixels. */
  imageTop: number;
  /** The band, in CSS pixels from the document's top left. */
  area: Rect;
  offsets: ScrollOffset[];
}

export interface Shot {
  /** Still at rest, masked and scrolled as drawn, until the caller resumes or leaves it. */
  page: Page;
  png: Buffer;
  /** What the top of the image shows, in CSS pixels from the document's top left. */
  area: Rect;
  /** Image pixels per CSS pixel. */
  scale: number;
  panes: Pane[];
  masks: Locator[];
  hasMasked: boolean;
  failedResources: FailedResource[];
}

/** One capture can be no taller than Chromium's largest surface, and its memory grows with its height. */
const TILE_HEIGHT = 8000;
const MOST_PANES = 150;

/** The one way to draw a page for a golden. Call `resume` afterwards if the page is used again. */
export function takeShot(page: Page, options: ShotOptions): Promise<Shot> {
  if (!options.isAwaited || options.element || options.fullPage === false) return drawAtRest(page, options);
  return withWholeSurface(page, TILE_HEIGHT, (enlarged) => drawAtRest(page, options, enlarged));
}

async function drawAtRest(page: Page, options: ShotOptions, enlarged?: Promise<unknown>): Promise<Shot> {
  const deadline = new Deadline(page, options);
  const { element, fullPage = true } = options;
  const masks = (options.mask ?? []).map((mask) => (typeof mask === 'string' ? page.locator(mask) : mask));
  let hasMasked = false;
  let hidesContent = false;
  const comeToRest = async () => {
    const progress = await settle(page, { ...options, wholePage: fullPage && !element }, deadline);
    hasMasked = (await deadline.race(applyMasks(masks))) || hasMasked;
    hidesContent = progress.hidesContent || page.frames().length > 1;
    return progress;
  };

  const { scale, ...areas } = await comeToRest();
  if (enlarged) await deadline.race(enlarged);
  refuseErrorPage(requestLogOf(page).status, options.status);
  const area = element
    ? await deadline.race(frameElement(element, comeToRest))
    : fullPage
      ? areas.page
      : areas.viewport;

  const image = new Stack();
  const draw = async (band: Rect): Promise<void> => {
    refuseOversize(band.width * scale * (image.height + band.height * scale));
    for (let y = 0; y < band.height; y += TILE_HEIGHT) {
      deadline.renew();
      const tile = { ...band, y: band.y + y, height: Math.min(TILE_HEIGHT, band.height - y) };
      image.add(await deadline.race(screenshot(page, tile, scale)));
    }
  };
  await draw(area);

  const panes: Pane[] = [];
  const addsPanes = hidesContent && (options.scrollers ?? fullPage) && !(await isInIframe(element));
  const stops = addsPanes ? scrollStops(page, area) : undefined;
  while (stops) {
    const { value: stop, done } = await deadline.race(stops.next());
    if (done) break;
    if (panes.length === MOST_PANES) throw tooMuchToScroll(stop.offsets);
    await comeToRest();
    const y = Math.floor(stop.band.y);
    const band = { ...area, y, height: Math.ceil(stop.band.y + stop.band.height) - y };
    image.add(DIVIDER);
    panes.push({ imageTop: image.height, area: band, offsets: stop.offsets });
    await draw(band);
  }

  const png = await image.toPng();
  return { page, png, area, scale, panes, masks, hasMasked, failedResources: requestLogOf(page).failed() };
}

async function applyMasks(masks: Locator[]): Promise<boolean> {
  const hidden = await Promise.all(
    masks.map(async (mask) => {
      const handles = await mask.elementHandles();
      const frame = await handles[0]?.ownerFrame();
      if (frame) await still.call(frame, 'mask', ...(handles as ElementHandle<Element>[]));
      await Promise.all(handles.map((handle) => handle.dispose()));
      return handles.length > 0;
    }),
  );
  return hidden.includes(true);
}

async function isInIframe(element: Locator | undefined): Promise<boolean> {
  return (await element?.evaluate(() => window !== top)) ?? false;
}

async function frameElement(element: Locator, comeToRest: () => Promise<unknown>): Promise<Rect> {
  const page = element.page();
  const matches = await element.count();
  if (matches !== 1) {
    throw new Refusal(`${element} matches ${count(matches, 'element')}.`, 'A shot of an element needs exactly one.');
  }
  const handle = await element.elementHandle();
  const frame = (await handle?.ownerFrame()) ?? page.mainFrame();
  if (handle) await still.call(frame, 'frame', handle);
  await handle?.dispose();
  await comeToRest();
  const box = frame.parentFrame() ? await element.boundingBox() : undefined;
  const area = box === null ? undefined : await still.call(page, 'framedArea', box);
  if (area && areaOf(area) > 0) return area;
  throw new Refusal(`${element} takes up no space on the page.`, 'Show it before the shot, or take another element.');
}

export function refuseErrorPage(status: number | undefined, expected: number | undefined): void {
  if (status === undefined || (expected === undefined ? status < 400 : status === expected)) return;
  throw new Refusal(
    `The page answered with status ${status}${expected === undefined ? '' : `, not ${expected}`}.`,
    `Mend the page or the link to it, or set \`status: ${status}\` for it if that is right.`,
  );
}

function refuseOversize(pixels: number): void {
  if (pixels <= MAX_PIXELS) return;
  throw new Refusal(
    `The image would have ${count(Math.round(pixels), 'pixel')}; the limit is ${count(MAX_PIXELS, 'pixel')}.`,
    'Set `fullPage: false` or `scrollers: false`, lower `deviceScale`, or take one element.',
  );
}

function tooMuchToScroll(offsets: ScrollOffset[]): Refusal {
  return new Refusal(
    `${offsets.at(-1)?.selector} still hides content after ${MOST_PANES} scroll stops.`,
    'Mask it, or set `scrollers: false` for this shot.',
  );
}
