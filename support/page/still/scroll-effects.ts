import { cached } from '../../host/maps.js';
import { areaOf, type Rect } from '../../image/geometry.js';
import { runningAnimations, scrollDrivenElements } from '../dom/animations.js';
import { overrideAttribute, overrideStyle, type Undo } from '../dom/override.js';
import { documentRect } from '../dom/rects.js';
import { isPinnedToViewport } from '../dom/scrolling.js';
import { parentOf, rootsOf } from '../dom/tree.js';
import { isUnhidden } from '../dom/visibility.js';
import { viewportArea } from './framing.js';
import { stopAnimation } from './motion.js';
import { PICTURES } from './virtual-rows.js';

/** What pages bring content in with. None of these moves a neighbour. */
const EFFECTS = ['opacity', 'visibility', 'transform', 'translate', 'scale', 'rotate', 'clip-path', 'filter'];
/** A pinned element with less of the screen than this is a bar or a button. */
const SMALLEST_SCENE = 1 / 4;
/** A tween may end this long after its element has left the screen. */
const SCREENS_FOLLOWED = 3;

type Look = Record<string, string>;

const lookOf = (style: CSSStyleDeclaration): Look =>
  Object.fromEntries(EFFECTS.map((name) => [name, style.getPropertyValue(name)]));
const isSame = (a: Look, b: Look): boolean => EFFECTS.every((name) => a[name] === b[name]);
const strengthOf = ({ visibility, opacity }: Look): number => (visibility === 'visible' ? Number(opacity) : 0);
const isVisibleChange = (a: Look, b: Look): boolean => !isSame(a, b) && strengthOf(a) + strengthOf(b) > 0;
const isBelowTheTop = (element: Element): boolean =>
  documentRect(element).y >= innerHeight / 2 && !isPinnedToViewport(element);

function hidesItself(element: Element): boolean {
  if (!element.checkVisibility() || isUnhidden(element)) return false;
  const parent = parentOf(element);
  return !parent || isUnhidden(parent) || getComputedStyle(element).opacity === '0';
}

export function isInView(element: Element, marginAbove = 0): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom >= -marginAbove && top <= innerHeight;
}

interface Trail {
  /** Before the sweep it followed a scroll timeline, or was hidden, or had this style attribute. */
  start: 'timeline' | 'hidden' | { style: string };
  /** As a reader saw it at its best, and where in the document it then was. */
  best?: { look: Look; y: number };
  /** At the last stop, if it was pinned there. */
  pinned?: { look: Look; scrollY: number };
}

/** Finds what a page shows as the window scrolls and takes back on the way up, which its image would lack. */
export class ScrollEffects {
  /** Stretches of the document over which scrolling moves or fades pinned content. No one image can hold that. */
  readonly scenes: { element: Element; stretch: Rect }[] = [];
  private roots: (Document | ShadowRoot)[] = [];
  private readonly reclassed = new Set<Element>();
  private readonly classesInView = new Map<Element, string>();
  private readonly trails = new Map<Element, Trail>();
  private readonly watcher = new MutationObserver((records) => {
    for (const { target, attributeName, oldValue } of records) {
      if (attributeName === 'class') this.reclassed.add(target as Element);
      else cached(this.trails, target as Element, () => ({ start: { style: oldValue ?? '' } }));
    }
  });

  watch(elements: Element[]): void {
    this.roots = rootsOf(elements);
    for (const element of elements.filter(hidesItself)) this.trails.set(element, { start: 'hidden' });
    for (const element of scrollDrivenElements(this.roots)) this.trails.set(element, { start: 'timeline' });
    for (const root of this.roots)
      this.watcher.observe(root, { attributeFilter: ['class', 'style'], attributeOldValue: true, subtree: true });
  }

  /** Call it at each stop. It finishes the transitions of what it follows, since those run in real time. */
  sight(): Undo[] {
    for (const element of this.reclassed) {
      if (isInView(element)) this.classesInView.set(element, element.getAttribute('class') ?? '');
    }
    if (this.trails.size === 0) return [];
    const undos = runningAnimations(this.roots)
      .filter(({ effect }) => this.trails.has((effect as KeyframeEffect).target as Element))
      .map(stopAnimation);
    for (const [element, trail] of this.trails) {
      if (!element.isConnected) this.trails.delete(element);
      else if (isInView(element, SCREENS_FOLLOWED * innerHeight)) this.follow(element, trail);
      else trail.pinned = undefined;
    }
    return undos;
  }

  private follow(element: Element, trail: Trail): void {
    const look = lookOf(getComputedStyle(element));
    const { best, pinned } = trail;
    trail.pinned = isPinnedToViewport(element) ? { look, scrollY } : undefined;
    if (trail.pinned && pinned && isVisibleChange(pinned.look, look) && mayBeScene(element)) {
      const y = pinned.scrollY;
      this.scenes.push({ element, stretch: { ...viewportArea(), y, height: scrollY - y + 2 * innerHeight } });
    }
    const { y, height } = documentRect(element);
    const gain = best ? strengthOf(look) - strengthOf(best.look) : 1;
    if (gain > 0 || (gain === 0 && y + height / 2 >= scrollY)) trail.best = { look, y };
  }

  stopWatching(): void {
    this.watcher.disconnect();
    this.reclassed.clear();
  }

  /** Call it with the page at rest at its top. */
  bringBackClasses(): Undo[] {
    const undos = [...this.classesInView]
      .filter(([element, classes]) => element.getAttribute('class') !== classes && isBelowTheTop(element))
      .map(([element, classes]) => overrideAttribute(element, 'class', classes));
    this.classesInView.clear();
    return undos;
  }

  /** Call it with the page at rest again after `bringBackClasses`. */
  bringBackLooks(): Undo[] {
    const lost = [...this.trails].flatMap(([element, { best, start }]) => {
      if (!best || !isBelowTheTop(element) || !isBackAtItsStart(element, start)) return [];
      const look = lookOf(getComputedStyle(element));
      const hasTravelled = Math.abs(best.y - documentRect(element).y) > innerHeight / 2;
      const isLost = isVisibleChange(look, best.look) && strengthOf(look) <= strengthOf(best.look) && !hasTravelled;
      return isLost ? [{ element, best }] : [];
    });
    this.trails.clear();
    return lost.map(({ element, best }) => overrideStyle(element, best.look));
  }
}

/** What only time has changed, such as a carousel's slide, is somewhere else by now. */
function isBackAtItsStart(element: Element, start: Trail['start']): boolean {
  if (start === 'timeline') return true;
  if (start === 'hidden') return !isUnhidden(element);
  const { style } = document.createElement('div');
  style.cssText = start.style;
  return isSame(lookOf(style), lookOf((element as HTMLElement).style ?? style));
}

function mayBeScene(element: Element): boolean {
  const hasContent = /\S/.test(element.textContent ?? '') || element.matches(`${PICTURES}, :has(${PICTURES})`);
  return hasContent && areaOf(documentRect(element)) >= SMALLEST_SCENE * areaOf(viewportArea());
}
