// Runs in the page. It shares no code with the audit, so that what it plants does not depend on what that finds.
import type { Rule } from '../../support/page/audit/types.js';

/** CSS that gives one of the page's own elements a fault. Equal at two widths when it holds at both. */
export interface Plant {
  selector: string;
  declarations: string;
}

type Recipe = (element: HTMLElement, variant: number) => string | undefined;

const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);
const px = (length: number): string => `${Math.round(length)}px`;

function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement;
  return parent && parent !== document.body ? [parent, ...ancestorsOf(parent)] : [];
}

function isOnShow(element: Element): boolean {
  const { left, right, width, height } = element.getBoundingClientRect();
  const isFree = (box: Element): boolean =>
    !/absolute|fixed/.test(styleOf(box).position) &&
    (styleOf(box).overflow === 'visible' || box.getBoundingClientRect().height >= document.body.scrollHeight * 0.9);
  const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return (
    isDrawn &&
    left >= 0 &&
    right <= innerWidth &&
    width > 20 &&
    height > 8 &&
    [element, ...ancestorsOf(element)].every(isFree)
  );
}

/** Of an element that holds one line of text and nothing else. */
function lineOf(element: Element): DOMRect | undefined {
  if (element.children.length > 0 || element.textContent.trim().length < 6) return undefined;
  const range = new Range();
  range.selectNodeContents(element);
  const [line, ...more] = range.getClientRects();
  return more.length === 0 && line && line.width > 45 ? line : undefined;
}

function isFilled(element: Element): boolean {
  const colourOf = (box: Element): string => styleOf(box).backgroundColor;
  const isSet = (box: Element): boolean => colourOf(box) !== 'rgba(0, 0, 0, 0)';
  const behind = [...ancestorsOf(element), document.body].find(isSet);
  return isSet(element) && colourOf(element) !== (behind ? colourOf(behind) : 'rgb(255, 255, 255)');
}

const halved = (line: DOMRect): string =>
  `display: inline-block; box-sizing: content-box; min-width: 0; width: ${px(line.width / 2)}; padding-right: 0; white-space: nowrap`;

const RECIPES: Record<Rule, Recipe> = {
  collision(element, variant) {
    const own = lineOf(element);
    const near =
      own &&
      [...(ancestorsOf(element)[2]?.querySelectorAll('*') ?? [])].filter(
        (other) => other !== element && isOnShow(other),
      );
    const target = near?.map(lineOf).find((line) => own && line && Math.abs(line.y - own.y) < 120);
    if (!own || !target) return undefined;
    const [x, y] = [target.x - own.x + (variant % 2 ? 9 : 20), target.y - own.y + 2];
    return `position: relative; left: ${px(x)}; top: ${px(y)}`;
  },
  spill(element, variant) {
    const line = lineOf(element);
    if (!isFilled(element) || /^(inline|table.*)$/.test(styleOf(element).display)) return undefined;
    if (variant % 2 && line) return halved(line);
    const last = [...element.querySelectorAll('*')].filter(isOnShow).map(lineOf).findLast(Boolean);
    const { top, height } = element.getBoundingClientRect();
    const kept = last ? last.y - top + 2 : 0;
    if (kept < 30 || height > 500 || styleOf(element).display.includes('flex')) return line && halved(line);
    return `box-sizing: border-box; min-height: 0; padding-bottom: 0; height: ${px(kept)}; margin-bottom: ${px(height - kept + 20)}`;
  },
  'cut-off'(element, variant) {
    const line = lineOf(element);
    if (!line || styleOf(element).display.startsWith('table')) return undefined;
    const box =
      variant % 2 ? halved(line) : `display: block; box-sizing: content-box; padding: 0; line-height: 1; height: 0.5em`;
    return `${box}; overflow: hidden; text-overflow: clip`;
  },
  'off-screen'(element, variant) {
    const line = lineOf(element);
    if (!line || styleOf(element).display !== 'block') return undefined;
    return variant % 2
      ? `position: relative; left: calc(100vw - ${px(line.x + line.width / 2)})`
      : `flex: none; width: calc(100vw - ${px(element.getBoundingClientRect().x - line.width / 2)}); max-width: none; padding: 0; text-align: right`;
  },
  'stray-wrap'(element) {
    const items = [...element.children].map((item) => item.getBoundingClientRect()).filter(({ width }) => width > 2);
    const [first, last] = [items[0], items.at(-1)];
    const isLine = items.every(({ y, height }) => first && Math.abs(y - first.y) < 12 && height < 90);
    if (!first || !last || items.length < 3 || !isLine || !element.matches('ul, ol:not(.breadcrumb), nav, .btn-group'))
      return undefined;
    const length = Math.max(...items.map(({ right }) => right)) - Math.min(...items.map(({ left }) => left));
    const taken = items.reduce((sum, { width }) => sum + width, 0);
    if (length - taken > 40) return undefined;
    return `flex-wrap: wrap; box-sizing: content-box; width: ${px(length - 8)}`;
  },
  'narrow-range'(element, variant) {
    if (!lineOf(element) || styleOf(element).display !== 'block') return undefined;
    return ['display: none', 'padding-top: 90px', 'font-size: 48px; line-height: 2'][variant % 3];
  },
};

function selectorOf(element: Element): string {
  const steps = [element, ...ancestorsOf(element)].map(
    (step) => `:nth-child(${[...(step.parentElement?.children ?? [])].indexOf(step) + 1})`,
  );
  return `body > ${steps.reverse().join(' > ')}`;
}

export function plants(rule: Rule, variant: number): Plant[] {
  return [...document.body.querySelectorAll<HTMLElement>('*')].filter(isOnShow).flatMap((element) => {
    const declarations = RECIPES[rule](element, variant);
    return declarations ? { selector: selectorOf(element), declarations } : [];
  });
}
