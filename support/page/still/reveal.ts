import type { Rect } from '../../image/geometry.js';
import { scrollDrivenElements } from '../dom/animations.js';
import type { Undo } from '../dom/override.js';
import { jumpTo, viewportScroller } from '../dom/scrolling.js';
import { allElements, lineageOf, rootsOf } from '../dom/tree.js';
import { announceScroll, pageListensFor } from './listeners.js';
import { nextTask, realFrame } from './native.js';
import { observedTargets } from './observers.js';
import { watchingRequests } from './requests.js';
import { isInView, ScrollEffects } from './scroll-effects.js';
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

/** It yields where the page may have asked for something, and is told whether an answer has come. */
export type Sweep = AsyncGenerator<void, void, boolean>;

/** Scrolls a page past its content as a reader would, so that what appears on the way is in the shot. */
export class Reveal {
  private readonly virtualRows = new VirtualRows();
  private readonly effects = new ScrollEffects();
  private sweptHeight = 0;
  private hasScrollTimelines = false;

  constructor(
    private readonly patience: number,
    private readonly later: (undos: Undo[]) => void,
  ) {}

  hasMoreToSweep(elements: Element[]): boolean {
    if (viewportScroller().scrollHeight <= Math.max(this.sweptHeight, innerHeight)) return false;
    this.hasScrollTimelines = scrollDrivenElements(rootsOf(elements)).length > 0;
    return this.hasScrollTimelines || pageListensFor('scroll') || observedTargets().length > 0;
  }

  /** Covers what is new since the last sweep and ends at the top. */
  async *sweep(): Sweep {
    const from = Math.max(this.sweptHeight - innerHeight, 0);
    this.sweptHeight = viewportScroller().scrollHeight;
    const watchers = [this.virtualRows, this.effects];
    const elements = allElements();
    for (const watcher of watchers) watcher.watch(elements);
    try {
      for (let top = from; top < this.sweptHeight - innerHeight; ) {
        top += Math.ceil(innerHeight * STEP);
        yield* this.stopAt(top);
        // A list measures its new rows in a frame. If those came by chance, so would its height.
        for (let frames = 0; this.virtualRows.sight() && frames < MOST_FRAMES_AT_A_STOP; frames++) await realFrame();
        this.later(this.effects.sight());
      }
    } finally {
      for (const watcher of watchers) watcher.stopWatching();
    }
    yield* this.stopAt(0);
  }

  /** Stays for what the page loads here, which may have content of its own to reveal. */
  private async *stopAt(top: number): Sweep {
    const arrivedAt = now();
    jumpTo(viewportScroller(), 0, top);
    // A real frame costs a repaint. Only observers and timelines need one.
    let needsFrame = this.hasScrollTimelines || observedTargets().some((target) => isInView(target));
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

  /** Call it at rest, until it says that it changed nothing. */
  keepRevealed(): boolean {
    const undos = this.effects.bringBackClasses();
    // A list moves its rows back to the top, and they belong there.
    if (undos.length === 0 && this.virtualRows.missing.length === 0) undos.push(...this.effects.bringBackLooks());
    this.later(undos);
    return undos.length > 0;
  }

  /** The stretches of the document that show their content only while the window is scrolled to them. */
  unshownIn(scope: Element): Rect[] {
    const scenes = this.effects.scenes.filter(({ element }) => lineageOf(element).includes(scope));
    return [...this.virtualRows.missing, ...scenes.map(({ stretch }) => stretch)];
  }
}
