import { overrideAttribute, type Undo } from '../dom/override.js';
import { documentRect } from '../dom/rects.js';
import { isPinnedToViewport, jumpTo, viewportScroller } from '../dom/scrolling.js';
import { announceScroll, pageListensFor } from './listeners.js';
import { nextTask, realFrame } from './native.js';
import { observedTargets } from './observers.js';
import { VirtualRows } from './virtual-rows.js';

/** Under a whole screen, so that a target with a margin or a threshold is well in view at some stop. */
const STEP = 0.6;
const MOST_FRAMES_AT_A_STOP = 5;

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}

/** Scrolls a page past its content as a reader would, so that what appears on the way is in the shot. */
export class Reveal {
  readonly virtualRows = new VirtualRows();
  private sweptHeight = 0;
  private readonly classesInView = new Map<Element, string>();

  /** Covers what is new since the last sweep and ends at the top. Says whether it scrolled. */
  async sweep(letScriptsReact: () => Promise<unknown>): Promise<boolean> {
    const scroller = viewportScroller();
    const height = scroller.scrollHeight;
    const from = Math.max(this.sweptHeight - innerHeight, 0);
    const hasListener = pageListensFor('scroll');
    if (height <= Math.max(this.sweptHeight, innerHeight)) return false;
    if (!hasListener && observedTargets().length === 0) return false;
    this.sweptHeight = height;

    const restyled = new Set<Element>();
    const watcher = new MutationObserver((records) => {
      for (const { target } of records) restyled.add(target as Element);
    });
    watcher.observe(document, { attributeFilter: ['class'], subtree: true });
    this.virtualRows.watch();
    const stopAt = async (top: number): Promise<void> => {
      jumpTo(scroller, 0, top);
      // A real frame costs a repaint. Only observers need one.
      if (observedTargets().some(isInView)) await realFrame();
      else if (hasListener) announceScroll();
      await nextTask();
      await letScriptsReact();
    };
    for (let top = from; top < height - innerHeight; ) {
      top += Math.ceil(innerHeight * STEP);
      await stopAt(top);
      // A list measures its new rows in a frame. If those came by chance, so would its height.
      for (let frames = 0; this.virtualRows.sight() && frames < MOST_FRAMES_AT_A_STOP; frames++) await realFrame();
      for (const element of restyled) {
        if (isInView(element)) this.classesInView.set(element, element.getAttribute('class') ?? '');
      }
    }
    watcher.disconnect();
    this.virtualRows.stopWatching();
    await stopAt(0);
    return true;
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
