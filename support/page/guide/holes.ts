import { areaOf, boundsOf, encloses, inflate, intersection, type Rect } from '../../image/geometry.js';
import { boxOf, contentMapOf, place } from '../dom/boxes.js';
import { containersOf, overflowClipOf, viewportRect } from '../dom/clips.js';
import { lineageOf } from '../dom/tree.js';
import { contentsOf, partsOf } from '../sight/parts.js';

/** Room for a focus ring. It is drawn, and takes no input. */
export const HALO = 4;
/** Holes are measured on each scroll and input, so a larger subtree is taken at its box. */
const MOST_MEASURED_DESCENDANTS = 200;

let targets: Element[] = [];
const lastHoles = new WeakMap<Element, Rect>();

export function setTargets(elements: Element[]): void {
  targets = elements;
}

export function currentTargets(): Element[] {
  return targets;
}

/** This document's holes. A target that was just drawn anew keeps its hole until the driver finds it again. */
export function ownHoles(halo = 0): Rect[] {
  return targets.flatMap((target) => {
    if (!target.isConnected) return lastHoles.get(target) ?? [];
    const extent = extentOf(target);
    const hole = clipped(target, extent);
    if (areaOf(hole) === 0) return [];
    lastHoles.set(target, hole);
    return clipped(target, inflate(extent, halo));
  });
}

/** Where the holes of the frame that `owner` holds are in this document. */
export function throughFrame(owner: HTMLElement, holes: Rect[]): Rect[] {
  const map = new DOMMatrix(contentMapOf(owner));
  return holes.map((hole) => clipped(owner, place(map, hole))).filter((hole) => areaOf(hole) > 0);
}

export function isInHole(element: Element): boolean {
  const lineage = lineageOf(element);
  const isTarget = (target: Element): boolean =>
    lineage.includes(target) || (target as HTMLLabelElement).control === element;
  const box = boxOf(element);
  return targets.some(isTarget) || (areaOf(box) > 0 && ownHoles().some((hole) => encloses(hole, box)));
}

function extentOf(target: Element): Rect {
  const isSmall = target.getElementsByTagName('*').length <= MOST_MEASURED_DESCENDANTS;
  const box = boxOf(target);
  const parts = isSmall || areaOf(box) === 0 ? partsOf(contentsOf(target)).map(({ rect }) => rect) : [];
  return boundsOf([box, ...parts].filter((rect) => areaOf(rect) > 0));
}

function clipped(element: Element, rect: Rect): Rect {
  const clips = containersOf(element).containers.flatMap((container) => overflowClipOf(container) ?? []);
  return [...clips, viewportRect()].reduce(intersection, rect);
}
