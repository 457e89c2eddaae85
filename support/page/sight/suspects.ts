import type { Point } from '../../image/geometry.js';
import { holds, inflate } from '../../image/geometry.js';
import { alphaOf, boxOf, pseudosOf } from '../dom/boxes.js';
import { containersOf, overflowClipOf } from '../dom/clips.js';
import { adoptRules, type Restyling } from '../dom/restyle.js';
import { allElements, ancestorsOf, lineageOf, paintedLineageOf, subtreeOf, TOP_LAYER } from '../dom/tree.js';
import { blame, coverCause } from './causes.js';
import { effectsOn, overwritersOf } from './isolate.js';
import { INVISIBLE, INVISIBLE_PSEUDO, NO_BACKGROUND } from './looks.js';
import type { Cause } from './types.js';
import { OVERLAY_ATTRIBUTE } from './types.js';

/** Something that may hide the subject, and the change that would show whether it does. */
export interface Suspect {
  cause(): Cause;
  lift: Restyling[];
}

const MOST_NEIGHBOURS = 12;

function isOverlay(element: Element): boolean {
  return lineageOf(element).some((member) => member.hasAttribute(OVERLAY_ATTRIBUTE));
}

/** What a click at this point would meet, topmost first, through open shadow roots. */
export function stackAt({ x, y }: Point, root: Document | ShadowRoot = document): Element[] {
  const own = root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root);
  const stack = own.flatMap((element) =>
    element.shadowRoot ? [...stackAt({ x, y }, element.shadowRoot), element] : element,
  );
  return stack.filter((element) => !isOverlay(element));
}

/** Likeliest first. `points` are where the subject is hidden. */
export function suspectsOf(subject: Element, points: Point[], roots: (Document | ShadowRoot)[]): Suspect[] {
  const lineage = lineageOf(subject);
  const isStranger = (element: Element): boolean =>
    !lineage.includes(element) && !lineageOf(element).includes(subject) && !isOverlay(element);
  const cover = (element: Element, pseudo?: string): Suspect => ({
    cause: () => coverCause(element, subject, pseudo),
    lift: [{ element, pseudo, style: pseudo ? INVISIBLE_PSEUDO : INVISIBLE }],
  });
  const above = hitsAbove(subject, points, roots).filter(isStranger);
  const neighbours = neighboursAt(points).filter((element) => !above.includes(element) && isStranger(element));
  const topLayer = roots.flatMap((root) => [...root.querySelectorAll(TOP_LAYER)]).filter(isStranger);
  return [
    ...above.map((element) => cover(element)),
    ...topLayer.map((element) => cover(element, '::backdrop')),
    ...paintedLineageOf(subject).flatMap(effectSuspects),
    ...containersOf(subject).containers.flatMap(shapeSuspects),
    ...ancestorsOf(subject).flatMap((ancestor) => pseudosOf(ancestor).map((pseudo) => cover(ancestor, pseudo))),
    ...overwritersOf(subject).map(({ ancestor, lift }) => ({
      cause: () => blame('covered', ancestor, 'covered by the text of'),
      lift,
    })),
    ...backgroundSuspects(subject),
    ...neighbours
      .slice(-MOST_NEIGHBOURS)
      .reverse()
      .map((element) => cover(element)),
  ];
}

function hitsAbove(subject: Element, points: Point[], roots: (Document | ShadowRoot)[]): Element[] {
  const undo = adoptRules(roots, '*, ::before, ::after { pointer-events: auto !important }');
  const stacks = points.map((point) => stackAt(point));
  undo();
  const above = stacks.map((stack) => {
    const depth = stack.findIndex((element) => lineageOf(element).includes(subject));
    return depth < 0 ? stack : stack.slice(0, depth);
  });
  return [...new Set(above.flat())];
}

/** Hit tests miss shadows, outlines and inert content. */
function neighboursAt(points: Point[]): Element[] {
  return allElements().filter((element) => {
    const { boxShadow, outlineStyle, outlineWidth } = getComputedStyle(element);
    const lengths = `${boxShadow} ${outlineStyle === 'none' ? '' : outlineWidth}`.match(/[\d.]+(?=px)/g) ?? [];
    const reach = inflate(
      boxOf(element),
      lengths.reduce((sum, length) => sum + Number(length), 0),
    );
    return points.some(({ x, y }) => holds(reach, x, y)) && element.checkVisibility({ opacityProperty: true });
  });
}

function effectSuspects(element: Element): Suspect[] {
  return Object.entries(effectsOn(element)).map(([name, lifted]) => {
    const reason = `${name}: ${getComputedStyle(element)
      .getPropertyValue(name)
      .replace(/url\(.*\)/, 'url(…)')}`;
    const isShape = /clip|mask/.test(name);
    return {
      cause: () =>
        blame(isShape ? 'clipped' : 'transparent', element, isShape ? 'clipped by' : 'made transparent by', reason),
      lift: [{ element, style: { [name]: lifted } }],
    };
  });
}

function shapeSuspects(element: Element): Suspect[] {
  const { borderRadius, overflow } = getComputedStyle(element);
  if (borderRadius === '0px' || !overflowClipOf(element)) return [];
  const cause = (): Cause =>
    blame('clipped', element, 'clipped by', `overflow: ${overflow}; border-radius: ${borderRadius}`);
  return [{ cause, lift: [{ element, style: { 'border-radius': '0px' } }] }];
}

function backgroundSuspects(subject: Element): Suspect[] {
  const zIndex = [...lineageOf(subject), ...subtreeOf(subject)]
    .map((member) => getComputedStyle(member).zIndex)
    .find((value) => Number(value) < 0);
  if (!zIndex) return [];
  return ancestorsOf(subject)
    .filter(
      (ancestor) =>
        alphaOf(getComputedStyle(ancestor).backgroundColor) > 0 ||
        getComputedStyle(ancestor).backgroundImage !== 'none',
    )
    .map((element) => ({
      cause: () => blame('covered', element, 'covered by the background of', `it lies at z-index: ${zIndex}`),
      lift: [{ element, style: NO_BACKGROUND }],
    }));
}
