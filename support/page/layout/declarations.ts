import { cached } from '../../host/maps.js';
import { COPY_PARAMETER } from '../still/marks.js';
import { physicalName } from './names.js';
import { scrubCss } from './scrub.js';

/** These show nothing in a still image, or show only through a property that is read anyway. */
const UNSEEN =
  /^(-webkit-)?(cursor|transition|animation|pointer-events|user-|will-change|touch-action|scroll-|overscroll|caret|tap-highlight|print-color|view-transition|overflow-anchor|text-size-adjust|font-smoothing|speak|orphans|widows|page|backface|content-visibility|contain$|contain-)/;

const expansions = new Map<string, string[]>();

export function longhandsOf(name: string): string[] {
  return cached(expansions, name, () => {
    const { style } = document.createElementNS('http://www.w3.org/1999/xhtml', 'div') as HTMLElement;
    style.setProperty(name, 'inherit');
    return [...style];
  });
}

export function declarationsOf(style: CSSStyleDeclaration, isRightToLeft: boolean): Record<string, string> {
  const declarations: Record<string, string> = {};
  for (const name of style) {
    if (UNSEEN.test(name)) continue;
    const value = style.getPropertyValue(name) || (name.startsWith('--') ? '' : shorthandValue(style, name));
    if (value.includes(COPY_PARAMETER)) continue;
    declarations[physicalName(name, isRightToLeft)] =
      scrubCss(value) + (style.getPropertyPriority(name) && ' !important');
  }
  return declarations;
}

/** A shorthand that holds `var()` leaves its longhands empty. */
function shorthandValue(style: CSSStyleDeclaration, longhand: string): string {
  const names = [...style.cssText.matchAll(/(?:^|; )([a-z][\w-]*): /g)].map(([, name]) => name as string);
  const shorthand = names.findLast((name) => name !== longhand && longhandsOf(name).includes(longhand));
  return shorthand ? style.getPropertyValue(shorthand) : '';
}
