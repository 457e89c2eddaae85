import { cached } from '../../host/maps.js';
import type { Rect } from '../../image/geometry.js';
import { overflowingAxes, viewportScroller } from '../dom/scrolling.js';
import type { ScrollOffset } from '../still/scrollers.js';
import { backgroundDigests, forgetPictures, loadedFonts } from './content.js';
import { longhandsOf } from './declarations.js';
import type { PageLayout, View } from './format.js';
import { LayoutReader } from './reader.js';
import { defaultsFor } from './styles.js';

let latest: LayoutReader | undefined;

interface Strip {
  imageTop: number;
  area: Rect;
  offsets: ScrollOffset[];
}

/** A `PageLayout` as JSON, which crosses to the driver many times faster than an object. It changes nothing. */
export function read(area: Rect, panes: Strip[]): string {
  forgetPictures();
  const isWholePage =
    area.x === 0 && area.y === 0 && area.width >= innerWidth && area.height >= viewportScroller().scrollHeight;
  const reader = new LayoutReader(isWholePage ? undefined : area);
  latest = reader;
  const scrollers = new Map<string, number>();
  const nodeOf = (selector: string): number => {
    const isIt = (element: Element): boolean =>
      element.matches(selector) &&
      (element.localName === 'iframe' || Object.values(overflowingAxes(element)).includes(true));
    return cached(scrollers, selector, () => reader.elements.findIndex(isIt));
  };
  const views = [{ imageTop: 0, area, offsets: [] }, ...panes].map(
    ({ imageTop, area: shown, offsets }): View => ({
      imageTop,
      area: shown,
      scrolled: offsets.map(({ selector, left, top }) => ({ node: nodeOf(selector), left, top })),
    }),
  );
  const { nodes, looks, rules } = reader;
  return JSON.stringify({
    nodes,
    looks: looks.rows,
    rules: rules.used,
    defaults: defaultsFor(rules.used),
    fonts: loadedFonts(),
    backgrounds: backgroundDigests([...looks.backgrounds]),
    views,
  } satisfies PageLayout);
}

/** The element of a node of the latest read. */
export function elementOf(node: number): Element | undefined {
  return latest?.elements[node];
}

export function missingRules(keys: string[]): string[] {
  return latest?.rules.missing(keys) ?? [];
}

export function longhandsOfAll(names: string[]): Record<string, string[]> {
  return Object.fromEntries(names.map((name) => [name, longhandsOf(name)]));
}
