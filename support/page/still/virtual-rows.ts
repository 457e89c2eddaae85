import { areaOf, inflate, intersection, overlaps, type Rect } from '../../image/geometry.js';
import { documentRect } from '../dom/rects.js';
import { isPinnedToViewport, jumpTo, rememberScroll, viewportScroller } from '../dom/scrolling.js';
import { allElements, ownTextOf, rootsOf } from '../dom/tree.js';
import { viewportArea } from './framing.js';
import { type ScrollStop, STEP } from './scrollers.js';

/** Fewer may be a spinner or a "load more" button that has done its job. */
const FEWEST_ROWS = 3;
/** Content this near to where a placeholder was has taken its place. */
const NEAR = 24;
const PICTURES = 'img, svg, canvas, video, iframe, input, select, textarea';

/** Finds what a virtualised list shows only while the window is scrolled to it, which no one image can hold. */
export class VirtualRows {
  private readonly sightings: { element: Element; rect: Rect }[] = [];
  private readonly touched = new Set<Element>();
  private readonly watcher = new MutationObserver((records) => {
    for (const node of records.flatMap(({ target, addedNodes }) => [...addedNodes, target])) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element) this.touched.add(element);
    }
  });
  private missing: Rect[] | undefined;

  watch(): void {
    for (const root of rootsOf(allElements()))
      this.watcher.observe(root, { childList: true, characterData: true, subtree: true });
    this.missing = undefined;
  }

  /** Notes where the elements are that scripts have added or rewritten since the last call. Says if any are. */
  sight(): boolean {
    const known = this.sightings.length;
    for (const element of this.touched) {
      const rect = documentRect(element);
      const isBelowFirstScreen = rect.y >= innerHeight && areaOf(rect) > 0;
      if (isBelowFirstScreen && !isPinnedToViewport(element)) this.sightings.push({ element, rect });
    }
    this.touched.clear();
    return this.sightings.length > known;
  }

  stopWatching(): void {
    this.watcher.disconnect();
  }

  /** Ask once the page is at rest at its top. */
  get exist(): boolean {
    this.missing ??= this.findMissing();
    return this.missing.length > 0;
  }

  /** Scrolls the window through the rows, and back to where it was when the generator ends or is closed. */
  *stops(area: Rect): Generator<ScrollStop> {
    const rows = this.missing?.filter((rect) => overlaps(rect, area)) ?? [];
    const [first, last] = [rows[0], rows.at(-1)];
    if (!first || !last) return;
    const scroller = viewportScroller();
    const restore = rememberScroll(scroller);
    // The page's height changes as estimated rows are measured.
    const heightBelow = Math.max(0, scroller.scrollHeight - last.y - last.height);
    const step = Math.ceil(innerHeight * STEP);
    try {
      for (let top = Math.floor(first.y) - (innerHeight - step); ; top += step) {
        jumpTo(scroller, 0, top);
        yield { band: intersection(viewportArea(), { ...area, height: scroller.scrollHeight }), offsets: [WINDOW] };
        if (top + innerHeight >= scroller.scrollHeight - heightBelow) return;
      }
    } finally {
      restore();
    }
  }

  /** From the top down. A list either removes a row, or moves it elsewhere to show another. */
  private findMissing(): Rect[] {
    const gone = this.sightings.filter(
      ({ element, rect }) => !element.isConnected || Math.abs(documentRect(element).y - rect.y) > innerHeight / 2,
    );
    if (gone.length < FEWEST_ROWS) return [];
    const content = allElements()
      .filter((element) => ownTextOf(element).length > 0 || element.matches(PICTURES))
      .map((element) => inflate(documentRect(element), NEAR));
    const missing = gone.map(({ rect }) => rect).filter((rect) => !content.some((shown) => overlaps(shown, rect)));
    return new Set(missing.map(({ y }) => y)).size < FEWEST_ROWS ? [] : missing.sort((a, b) => a.y - b.y);
  }
}

const WINDOW = { selector: 'html', left: 0, top: 0 };
