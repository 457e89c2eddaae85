import { boundsOf, intersection, moved, type Point, type Rect } from '../../image/geometry.js';
import { boxOf } from '../dom/boxes.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { pageArea, viewportOrigin } from '../dom/rects.js';
import { type Restyling, restyle } from '../dom/restyle.js';
import { jumpTo, rememberScroll } from '../dom/scrolling.js';
import { uniqueSelector } from '../dom/selector.js';
import { childrenOf } from '../dom/tree.js';
import { CLEAR, FLOODS, hiding } from '../sight/looks.js';
import { placeFinder } from './place.js';
import type { Party, Suspect } from './suspect.js';
import type { Exhibit, Look } from './types.js';

const MOST_ALIKE = 20;

/** Holds one suspect where a screenshot can see it, and changes how its two parties look. */
export class Stage {
  private readonly scrolls: Undo[] = [];
  private undoLooks: Undo = () => {};
  private readonly offset: Point;

  constructor(readonly suspect: Suspect) {
    const { box } = suspect.subject;
    const before = boxOf(box.element);
    for (let scroller = box.anchor?.scroller; scroller; scroller = scroller.anchor?.scroller) {
      const now = boxOf(box.element);
      this.scrollTo(moved(suspect.region, now.x - before.x, now.y - before.y), scroller.element);
    }
    const after = boxOf(box.element);
    this.offset = { x: after.x - before.x, y: after.y - before.y };
  }

  private scrollTo(region: Rect, scroller: Element): void {
    const view = boxOf(scroller);
    const shown = intersection(view, region);
    const way = (start: 'x' | 'y', size: 'width' | 'height'): number =>
      shown[size] >= region[size] - 1 ? 0 : region[start] - view[start] - Math.max(0, view[size] - region[size]) / 2;
    const { overflowX, overflowY } = getComputedStyle(scroller);
    this.scrolls.push(rememberScroll(scroller));
    jumpTo(
      scroller,
      scroller.scrollLeft + (overflowX === 'hidden' ? 0 : way('x', 'width')),
      scroller.scrollTop + (overflowY === 'hidden' ? 0 : way('y', 'height')),
    );
  }

  exhibit(alike: Suspect[]): Exhibit {
    const { subject, other, named, proof, region, probe = region, side } = this.suspect;
    const origin = viewportOrigin();
    const placed = (rect: Rect): Rect => moved(rect, this.offset.x + origin.x, this.offset.y + origin.y);
    const placeOf = placeFinder();
    const repeats = repeatsOf(this.suspect, alike);
    return {
      sentence: this.suspect.describe(),
      selectors: named.map(({ element }) => uniqueSelector(element)),
      alike: repeats.slice(0, MOST_ALIKE).map(uniqueSelector),
      repeats: repeats.length,
      places: [this.suspect, ...alike.slice(0, MOST_ALIKE)].flatMap(({ culprits }) =>
        culprits.map(({ element }) => placeOf(element)),
      ),
      proof,
      isText: subject.kind === 'text',
      region: placed(region),
      probe: placed(probe),
      side,
      subject: placed(boundsOf(subject.rects)),
      other: other && placed(boundsOf(other.rects)),
      viewport: { x: origin.x - scrollX, y: origin.y, width: innerWidth, height: innerHeight },
      page: pageArea(),
    };
  }

  show(subjectLook: Look, otherLook: Look): void {
    const { subject, other } = this.suspect;
    this.undoLooks();
    // One at a time, since the second party may inherit from the first.
    const parties: [Party | undefined, Look][] = [
      [subject, subjectLook],
      [other, otherLook],
    ];
    const undos = parties
      .sort(([a], [b]) => (a?.box.order ?? 0) - (b?.box.order ?? 0))
      .map(([party, look]) => restyle(party ? restylingOf(party, look) : []));
    this.undoLooks = undoAll(undos);
  }

  end(): void {
    this.undoLooks();
    undoAll(this.scrolls)();
  }
}

function restylingOf({ box: { element, style }, kind }: Party, look: Look): Restyling[] {
  if (look === 'plain') return [];
  if (kind !== 'text' || (look === 'hidden' && style.webkitTextFillColor === CLEAR)) return hiding(element);
  const filled = (target: Element, colour: string): Restyling => ({
    element: target,
    style: { '-webkit-text-fill-color': colour },
  });
  return [
    ...childrenOf(element).map((child) => filled(child, getComputedStyle(child).webkitTextFillColor)),
    filled(element, look === 'hidden' ? CLEAR : FLOODS.magenta),
  ];
}

/** One element for each other place that has this fault. */
function repeatsOf(shown: Suspect, alike: Suspect[]): Element[] {
  const siteOf = ({ site }: Suspect): Element => site.element;
  const repeats = new Map(alike.map((suspect) => [siteOf(suspect), suspect.named[0]?.element ?? siteOf(suspect)]));
  repeats.delete(siteOf(shown));
  return [...repeats.values()];
}
