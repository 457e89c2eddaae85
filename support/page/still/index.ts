import type { Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { documentRect, inDocument, pageArea } from '../dom/rects.js';
import { installClosedRootLog } from '../dom/tree.js';
import { type FrameVisit, openFrameVisit } from './frames.js';
import { bringIntoView, fitsViewport, framedElement, viewportArea, wholePixels, withinPage } from './framing.js';
import { installListenerLog } from './listeners.js';
import { installObserverLog } from './observers.js';
import { seedRandom } from './random.js';
import { installRequestCounter } from './requests.js';
import { installStorageLog } from './residue.js';
import { installDecodeWithoutCaching } from './scaled-images.js';
import { type ScrollStop, scrollStops } from './scrollers.js';
import { Stillness, type StillnessOptions } from './stillness.js';
import { holdTimeAt, installTime } from './time.js';
import { holdTimers, installTimers } from './timers.js';

export { elementsAt } from './culprit.js';
export { withholdResizeEvents } from './listeners.js';
export { leavesResidue } from './residue.js';
export { releaseTimers } from './timers.js';

let stillness: Stillness | undefined;
let framed: Element | undefined;
let stops: Generator<ScrollStop> | undefined;
let frameUndos: Undo[] = [];
let isPrepared = false;

/** Runs before the page's own scripts. With `startDate`, the page starts with its clock held and its dice loaded. */
export function prepare(startDate: number | null): void {
  if (isPrepared) return;
  isPrepared = true;
  installTime(startDate ?? undefined);
  installTimers();
  installRequestCounter();
  installListenerLog();
  installObserverLog();
  installClosedRootLog();
  installDecodeWithoutCaching();
  if (startDate === null) return;
  holdTimeAt(0);
  seedRandom();
  installStorageLog();
}

export interface Progress {
  /** What was still going on. Absent once the document is at rest. */
  activity?: string;
  page: Rect;
  viewport: Rect;
  scale: number;
  hidesContent: boolean;
  /** It is part of the way down the page, where its iframes can wait. */
  isSweeping: boolean;
}

/** `hadAnswers` says that requests have been made and answered since the last call. */
export async function settle(options: StillnessOptions, hadAnswers: boolean): Promise<Progress> {
  stillness ??= new Stillness(options);
  const activity = await stillness.settle(hadAnswers);
  const { hidesContent, isSweeping } = stillness;
  return { activity, page: pageArea(), viewport: viewportArea(), scale: devicePixelRatio, hidesContent, isSweeping };
}

export async function followResize(): Promise<void> {
  await stillness?.followResize();
}

export function mask(...elements: Element[]): void {
  stillness?.mask(elements);
}

/** Readies an element of this document for its shot. */
export function frame(element: Element): void {
  framed = framedElement(element);
  const wasOnShow = fitsViewport(framed);
  stillness?.later(...bringIntoView(framed));
  if (!wasOnShow && window === top) stillness?.showWholePage();
  stillness?.allowForScroll();
}

/** `boxInViewport` is for an element inside an iframe, which only the driver can place. */
export function framedArea(boxInViewport?: Rect): Rect {
  const box = boxInViewport ? inDocument(boxInViewport) : documentRect(framed ?? document.documentElement);
  return withinPage(wholePixels(box));
}

/** Moves the scrolling boxes in `area` on to their next stop. Nothing, once all that they hide has been shown. */
export function nextScrollStop(area: Rect = viewportArea()): ScrollStop | undefined {
  stops ??= allStops(area);
  const { value } = stops.next();
  stillness?.allowForScroll();
  return value;
}

function* allStops(area: Rect): Generator<ScrollStop> {
  const scope = framed ?? document.documentElement;
  yield* scrollStops(scope, area);
  if (stillness) yield* stillness.windowStops(scope, area);
}

/** Readies an iframe for the stops inside it, until `leaveFrame`. */
export function visitFrame(element: HTMLIFrameElement, area: Rect): FrameVisit | undefined {
  const opened = openFrameVisit(element, area);
  frameUndos = opened?.undos ?? [];
  stillness?.allowForScroll();
  return opened?.visit;
}

export function leaveFrame(): void {
  for (const undo of frameUndos.splice(0)) undo();
}

export function resume(): void {
  leaveFrame();
  stops?.return(undefined);
  stillness?.end();
  stillness = framed = stops = undefined;
}

/** As `resume`, but the clock stays held until `releaseTimers`. */
export function resumeWithoutClock(): void {
  resume();
  holdTimers();
}
