import { areaOf } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { rememberScroll, viewportScroller } from '../dom/scrolling.js';
import { lineageOf } from '../dom/tree.js';
import { clippings } from './clipping.js';
import { collisions } from './collision.js';
import { measureLayout, within } from './layout.js';
import { narrowLayouts, type Shapes, shapesOf } from './narrow.js';
import { piecesOf } from './pieces.js';
import { placeFinder } from './place.js';
import { spills } from './spill.js';
import { Stage } from './stage.js';
import { partOf, type Suspect } from './suspect.js';
import {
  DOUBTS,
  type Doubt,
  type Exemption,
  type Exhibit,
  type Lead,
  type Look,
  type Sample,
  type SurveyOptions,
} from './types.js';
import { strayWraps } from './wrap.js';

export { isAsMarked, markLayout } from './history.js';

let suspects: Suspect[] = [];
let stage: Stage | undefined;
let scrollBack: Undo | undefined;
let hasShownAnything = false;
const keptShapes = new Map<number, Shapes>();
const widestShown = new Map<Element, number>();

/** Measures the page as it is now, and says what looks wrong. */
export function survey({ exemptions, keep, between }: SurveyOptions): Sample {
  const boxes = measureLayout();
  const pieces = boxes.flatMap(piecesOf);
  hasShownAnything ||= pieces.length > 0;
  const { suspects: wraps, brokenRows } = strayWraps(boxes);
  if (keep) keptShapes.set(innerWidth, shapesOf(boxes));
  const [below, above] = between?.map((width) => keptShapes.get(width)) ?? [];
  const narrow = below && above ? narrowLayouts(shapesOf(boxes), below, above) : [];
  suspects = [...collisions(pieces), ...spills(pieces), ...clippings(pieces), ...wraps, ...narrow]
    .filter((suspect) => !exemptions.some((exemption) => isExempt(suspect, exemption)))
    .sort((a, b) => DOUBTS.indexOf(a.doubt) - DOUBTS.indexOf(b.doubt) || b.depth - a.depth);

  for (const { element, clips, rect, isVisible } of boxes) {
    if (isVisible && innerWidth > (widestShown.get(element) ?? 0) && areaOf(within(clips, rect)) > 0)
      widestShown.set(element, innerWidth);
  }
  const placeOf = placeFinder();
  const leads = new Map<string, Lead>();
  for (const suspect of suspects) {
    const { key, rule, doubt, depth, named } = suspect;
    const part = partOf(suspect);
    if (leads.has(doubt + part)) continue;
    const places = named.map(({ element }) => placeOf(element));
    leads.set(doubt + part, { key, part, rule, doubt, depth, places });
  }
  return { leads: [...leads.values()], brokenRows };
}

function isExempt({ rule, named }: Suspect, exemption: Exemption): boolean {
  const { selector } = exemption;
  if (exemption.rule && exemption.rule !== rule) return false;
  return !selector || named.some(({ element }) => lineageOf(element).some((member) => member.matches(selector)));
}

/** For each of these places in the tree, the greatest surveyed width that shows the element there. */
export function widestShowing(places: string[]): Record<string, number> {
  const placeOf = placeFinder();
  const wanted = new Set(places);
  const shown = [...widestShown].map(([element, width]) => [placeOf(element), width] as const);
  return Object.fromEntries(shown.filter(([place]) => wanted.has(place)));
}

export function begin(): void {
  scrollBack = rememberScroll(viewportScroller());
}

export function firstInvalid(selectors: string[]): string | undefined {
  return selectors.find((selector) => {
    try {
      return void document.documentElement.matches(selector);
    } catch {
      return true;
    }
  });
}

export function isBlank(): boolean {
  return !hasShownAnything;
}

interface Choice {
  key: string;
  part: string;
  doubts: Doubt[];
  leastDepth: number;
  /** 0 for the plainest of the suspects that fit. */
  rank: number;
}

/** Stages one of the last survey's suspects. */
export function exhibit({ key, part, doubts, leastDepth, rank }: Choice): Exhibit | undefined {
  leaveStage();
  const alike = suspects.filter(
    (suspect) => suspect.key === key && doubts.includes(suspect.doubt) && suspect.depth >= leastDepth,
  );
  const chosen = alike.filter((suspect) => partOf(suspect) === part)[rank];
  stage = chosen && new Stage(chosen);
  return stage?.exhibit(alike.filter(({ rule }) => rule !== 'narrow-range'));
}

export function stagedElement(): Element | undefined {
  return stage?.suspect.subject.box.element;
}

export function show(subject: Look, other: Look): void {
  stage?.show(subject, other);
}

export function leaveStage(): void {
  stage?.end();
  stage = undefined;
}

/** Scrolls back and forgets every width, so that the next audit of this document starts afresh. */
export function end(): void {
  leaveStage();
  scrollBack?.();
  suspects = [];
  keptShapes.clear();
  widestShown.clear();
}
