import { intersection, overlaps, type Rect, union } from '../../image/geometry.js';
import { jumpTo, rememberScroll, viewportScroller } from '../dom/scrolling.js';
import { viewportArea } from './framing.js';
import { type ScrollStop, STEP } from './scrollers.js';

const WINDOW = { selector: 'html', left: 0, top: 0 };

/** Scrolls the window through those stretches that are in `area`, and back when the generator ends or is closed. */
export function* windowStops(stretches: Rect[], area: Rect): Generator<ScrollStop> {
  const wanted = stretches.filter((rect) => overlaps(rect, area));
  if (wanted.length === 0) return;
  const { y, height } = wanted.reduce(union);
  const scroller = viewportScroller();
  const restore = rememberScroll(scroller);
  // The page's height changes as a list's estimated rows are measured.
  const heightBelow = Math.max(0, scroller.scrollHeight - y - height);
  const step = Math.ceil(innerHeight * STEP);
  try {
    for (let top = Math.floor(y) - (innerHeight - step); ; top += step) {
      jumpTo(scroller, 0, top);
      yield { band: intersection(viewportArea(), { ...area, height: scroller.scrollHeight }), offsets: [WINDOW] };
      if (top + innerHeight >= scroller.scrollHeight - heightBelow) return;
    }
  } finally {
    restore();
  }
}
