import { areaOf, holds, inflate } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';
import type { Subject } from '../page/sight/types.js';
import { type Captures, captureAll, NOTICEABLE, repeats, showsChange, showsFlood } from './evidence.js';
import { estimateInk, traceInk, untracedInk } from './ink.js';
import { colourAt, countOf, indexIn, type Mask, maskOf, step } from './raster.js';
import type { Scene } from './scene.js';
import { type Loss, STRAY_PIXELS } from './tolerance.js';

export interface Tally extends Loss {
  captures: Captures;
  /** Ink that reaches the screen and stands out from what is behind it. */
  noticed: Mask;
  /** Pixels of ink that reach the screen. */
  arrived: number;
}

const NO_INK = -1;
/** Ink this faint may be the edge of a shape, where the flood is as faint. */
const FRINGE = 64;

/** Sorts every pixel that the subject would paint into those that reach the screen and those that do not. */
export async function tally(scene: Scene, subject: Subject, plain?: Pixels): Promise<Tally> {
  const { shot } = scene;
  const captures = await captureAll(scene, plain);
  const { colours, fringe, outside, untraced } = await inkOf(scene, subject);
  const hasInk = colours.some((colour) => colour !== NO_INK);
  const difference = (at: number): number => step(captures.plain, captures.hidden, at);
  const reached = await reachOf(scene, captures, colours, hasInk);
  // A backdrop filter changes the page, yet leaves no ink on a plain backdrop.
  const isInk = (at: number): boolean =>
    hasInk ? colours[at] !== NO_INK : reached[at] === 1 && difference(at) >= NOTICEABLE;

  const blended = subject === 'text' ? new Set<number>() : blendedColours(colours, reached, difference);
  const counts = (at: number): boolean => isInk(at) && !blended.has(colours[at] as number);
  const isAntialiasing = (at: number): boolean => fringe[at] === 1 && step(captures.magenta, captures.green, at) > 0;
  const lost = maskOf(shot, (at) => counts(at) && !reached[at] && !isAntialiasing(at));
  const sum = (amounts: Map<number, number>): number =>
    [...amounts].reduce((total, [colour, amount]) => total + (blended.has(colour) ? 0 : amount), 0);
  const inShot = countOf(maskOf(shot, counts));
  // The layout overstates ink where boxes nest or blend in. The part in view shows by how much.
  const overstatement = Math.max(1, estimateInk(scene.parts, shot) / Math.max(1, inShot));
  const estimated = Math.max(Math.round(untraced / overstatement), Math.min(untraced, STRAY_PIXELS + 1));
  const [atEdge, beyond] = [sum(outside.atEdge), sum(outside.beyond) + estimated];
  return {
    captures,
    lost,
    reached,
    atEdge,
    beyond,
    total: inShot + atEdge + beyond,
    noticed: maskOf(shot, (at) => isInk(at) && reached[at] === 1 && difference(at) >= NOTICEABLE),
    arrived: countOf(maskOf(shot, (at) => isInk(at) && reached[at] === 1)),
  };
}

async function inkOf(scene: Scene, subject: Subject) {
  const { shot, area, parts } = scene;
  const colours = new Int32Array(areaOf(shot)).fill(NO_INK);
  const fringe: Mask = new Uint8Array(colours.length);
  const outside = { atEdge: new Map<number, number>(), beyond: new Map<number, number>() };
  const edge = inflate(shot, 1);
  const traced = await traceInk(scene, subject, area, (x, y, colour, strength) => {
    if (!holds(shot, x, y)) return increment(holds(edge, x, y) ? outside.atEdge : outside.beyond, colour);
    const at = indexIn(shot, x, y);
    colours[at] = colour;
    fringe[at] = Number(strength < FRINGE);
  });
  return { colours, fringe, outside, untraced: untracedInk(scene, parts, area, traced) };
}

function increment(amounts: Map<number, number>, key: number): void {
  amounts.set(key, (amounts.get(key) ?? 0) + 1);
}

/** The flood's colours are proof. Any other change counts only if it repeats, since covers can move too. */
async function reachOf(scene: Scene, captures: Captures, colours: Int32Array, hasInk: boolean): Promise<Mask> {
  const { hidesFlood } = scene.subject.survey;
  const { plain, hidden } = captures;
  const isProven = (at: number): boolean => hasInk && showsFlood(captures, at);
  const matchesBackdrop = (at: number): boolean => hidesFlood && colours[at] === colourAt(hidden, at);
  const mayBeInk = (at: number): boolean => (hasInk ? colours[at] !== NO_INK : step(plain, hidden, at) > 0);
  const likely = maskOf(scene.shot, (at) => mayBeInk(at) && !isProven(at) && showsChange(captures, at));
  const again = countOf(likely) > STRAY_PIXELS ? [await captureAll(scene), await captureAll(scene)] : [];
  return maskOf(
    scene.shot,
    (at) =>
      isProven(at) || matchesBackdrop(at) || (likely[at] === 1 && again.length > 0 && repeats(captures, again, at)),
  );
}

/** A white card on a white page shows no white, so none is lost where a neighbour overlaps it. */
function blendedColours(colours: Int32Array, reached: Mask, difference: (at: number) => number): Set<number> {
  const [arrived, blended] = [new Map<number, number>(), new Map<number, number>()];
  colours.forEach((colour, at) => {
    if (colour === NO_INK || !reached[at]) return;
    increment(arrived, colour);
    if (difference(at) === 0) increment(blended, colour);
  });
  return new Set(
    [...blended].filter(([colour, amount]) => amount >= 0.9 * (arrived.get(colour) ?? 0)).map(([colour]) => colour),
  );
}
