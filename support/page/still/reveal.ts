import { overrideAttribute, type Undo } from '../dom/override.js';
import { documentRect } from '../dom/rects.js';
import { isPinnedToViewport, jumpTo, viewportScroller } from '../dom/scrolling.js';
import { announceScroll, pageListensFor } from './listeners.js';
import { nextTask, realFrame } from './native.js';
import { observedTargets } from './observers.js';
import { watchingRequests } from './requests.js';
import { now, throttlesScrolling } from './time.js';
import { markTime, runTimers } from './timers.js';
import { VirtualRows } from './virtual-rows.js';

/** Under a whole screen, so that a target with a margin or a threshold is well in view at some stop. */
const STEP = 0.6;
const MOST_FRAMES_AT_A_STOP = 5;
const MOST_TURNS_AT_A_STOP = 4;
/** How far the page's clock may run at each stop. */
const STOP_MS = 120;
const THROTTLED_STOP_MS = 500;

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}

/** It yields where the page may have asked for something, and is told whether an answer has come. */
export type Sweep = AsyncGenerator<void, void, boolean>;

/** Scrolls a page past its content as a reader would, so that what appears on the way is in the shot. */
export class Reveal {
  readonly virtualRows = new VirtualRows();
  private sweptHeight = 0;
  private readonly classesInView = new Map<Element, string>();

  constructor(private readonly patience: number) {}

  get hasMoreToSweep(): boolean {
    const hasGrown = viewportScroller().scrollHeight > Math.max(this.sweptHeight, innerHeight);
    return hasGrown && (pageListensFor('scroll') || observedTargets().length > 0);
  }

  /** Covers what is new since the last sweep and ends at the top. */
  async *sweep(): Sweep {
    const from = Math.max(this.sweptHeight - innerHeight, 0);
    this.sweptHeight = viewportScroller().scrollHeight;
    const restyled = new Set<Element>();
    const watcher = new MutationObserver((records) => {
      for (const { target } of records) restyled.add(target as Element);
    });
    watcher.observe(document, { attributeFilter: ['class'], subtree: true });
    this.virtualRows.watch();
    try {
      for (let top = from; top < this.sweptHeight - innerHeight; ) {
        top += Math.ceil(innerHeight * STEP);
        yield* this.stopAt(top);
        // A list measures its new rows in a frame. If those came by chance, so would its height.
        for (let frames = 0; this.virtualRows.sight() && frames < MOST_FRAMES_AT_A_STOP; frames++) await realFrame();
        for (const element of restyled) {
          if (isInView(element)) this.classesInView.set(element, element.getAttribute('class') ?? '');
        }
      }
    } finally {
      watcher.disconnect();
      this.virtualRows.stopWatching();
    }
    yield* this.stopAt(0);
  }

  /** Stays for what the page loads here, which may have content of its own to reveal. */
  private async *stopAt(top: number): Sweep {
    const arrivedAt = now();
    jumpTo(viewportScroller(), 0, top);
    // A real frame costs a repaint. Only observers need one.
    let needsFrame = observedTargets().some(isInView);
    for (let turn = 0; turn < MOST_TURNS_AT_A_STOP; turn++, needsFrame = true) {
      const mayHaveRequested = await watchingRequests(async (hasRequested) => {
        if (needsFrame) await realFrame();
        else if (pageListensFor('scroll')) announceScroll();
        await nextTask();
        await this.linger(arrivedAt);
        // Only the driver sees an `import()`.
        return needsFrame || hasRequested();
      });
      if (!mayHaveRequested || !(yield)) return;
    }
  }

  /** Where the clock ends must not depend on the number of turns, which depends on real time. */
  private linger(arrivedAt: number): Promise<unknown> {
    if (!throttlesScrolling()) return runTimers(this.patience, arrivedAt + STOP_MS);
    markTime(arrivedAt + THROTTLED_STOP_MS);
    // Longer timers wait, or a carousel would turn further on a longer page.
    return runTimers(THROTTLED_STOP_MS + 1, arrivedAt + THROTTLED_STOP_MS);
  }

  /** Scroll listeners that animate content in often take its class away again on the way back up. */
  keepRevealed(): Undo[] {
    const undos = [...this.classesInView]
      .filter(([element, classes]) => element.getAttribute('class') !== classes)
      .filter(([element]) => documentRect(element).y >= innerHeight / 2 && !isPinnedToViewport(element))
      .map(([element, classes]) => overrideAttribute(element, 'class', classes));
    this.classesInView.clear();
    return undos;
  }
}
