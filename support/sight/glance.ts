import { areaOf, encloses } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';
import { NOTICEABLE } from './evidence.js';
import { channel, countOf, maskOf, step } from './raster.js';
import type { Scene } from './scene.js';
import { isNegligible } from './tolerance.js';

const CLEAR_TINT = 40;
const CLEAR_EDGE = 16;

/**
 * Proves the common case, an element with nothing in its way, in two captures. A tint laid in the element's
 * own place must show on every pixel, so no cover or clip is there; and some edge must go with its content.
 * `false` proves nothing.
 */
export async function isPlainlySeen(scene: Scene, plain: Pixels): Promise<boolean> {
  const { shot, area, view } = scene;
  const { sinks, isOneBox } = scene.subject.survey;
  if (sinks || !encloses(view, area)) return false;
  const tinted = await scene.capture('tinted');
  const isTinted = (at: number): boolean =>
    channel(tinted, at, 0) >= 126 &&
    channel(tinted, at, 1) <= 129 &&
    channel(tinted, at, 2) >= 126 &&
    step(plain, tinted, at) >= CLEAR_TINT;
  const missed = maskOf(shot, (at) => !isTinted(at));
  if (
    countOf(missed) > 0 &&
    !isNegligible(scene, { lost: missed, reached: maskOf(shot, isTinted), atEdge: 0, beyond: 0, total: areaOf(shot) })
  )
    return false;

  for (let at = 1; isOneBox && at < missed.length; at++) {
    if (step(plain, plain, at, at - 1) >= CLEAR_EDGE && step(tinted, tinted, at, at - 1) <= 1) return true;
  }
  const hidden = await scene.capture('hidden');
  const changed = maskOf(shot, (at) => step(plain, hidden, at) >= NOTICEABLE);
  if (countOf(changed) === 0) return false;
  // What lies behind may be what changed.
  return (await scene.capture('plain')).data.equals(plain.data);
}
