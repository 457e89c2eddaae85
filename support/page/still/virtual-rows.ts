import { areaOf, inflate, overlaps, type Rect } from '../../image/geometry.js';
import { documentRect } from '../dom/rects.js';
import { isPinnedToViewport } from '../dom/scrolling.js';
import { allElements, ownTextOf, rootsOf } from '../dom/tree.js';

/** Fewer may be a spinner or a "load more" button that has done its job. */
const FEWEST_ROWS = 3;
/** Content this near to where a placeholder was has taken its place. */
const NEAR = 24;
export const PICTURES = 'img, svg, canvas, video, iframe, input, select, textarea';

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
  private found: Rect[] | undefined;

  watch(elements: Element[]): void {
    for (const root of rootsOf(elements))
      this.watcher.observe(root, { childList: true, characterData: true, subtree: true });
    this.found = undefined;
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

  /** Where the rows were. Ask once the page is at rest at its top. */
  get missing(): Rect[] {
    this.found ??= this.findMissing();
    return this.found;
  }

  /** A list either removes a row, or moves it elsewhere to show another. */
  private findMissing(): Rect[] {
    const gone = this.sightings.filter(
      ({ element, rect }) => !element.isConnected || Math.abs(documentRect(element).y - rect.y) > innerHeight / 2,
    );
    if (gone.length < FEWEST_ROWS) return [];
    const content = allElements()
      .filter((element) => ownTextOf(element).length > 0 || element.matches(PICTURES))
      .map((element) => inflate(documentRect(element), NEAR));
    const missing = gone.map(({ rect }) => rect).filter((rect) => !content.some((shown) => overlaps(shown, rect)));
    return new Set(missing.map(({ y }) => y)).size < FEWEST_ROWS ? [] : missing;
  }
}
