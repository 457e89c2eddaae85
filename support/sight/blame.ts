import { areaOf, intersection } from '../image/geometry.js';
import type { Cause } from '../page/sight/types.js';
import { LEAST_TRANSMISSION, showsFlood } from './evidence.js';
import { estimateInk } from './ink.js';
import { countOf, type Mask, maskOf, samplesOf, step } from './raster.js';
import type { Scene } from './scene.js';
import type { Tally } from './share.js';
import { inPage } from './target.js';
import { STRAY_PIXELS } from './tolerance.js';

interface Charge {
  cause: Cause;
  pixels: number;
}

const SAMPLES = 12;
const MOST_SUSPECTS = 16;

/** Why some of the subject is not seen, with the cause that hides the most first. */
export async function causesOf(scene: Scene, tally: Tally | undefined, isUnseen: boolean): Promise<Cause[]> {
  await scene.takeBack();
  for (const level of isUnseen ? scene.levels.toReversed() : []) {
    const cause = await inPage.call(level.frame, 'absence');
    if (cause) return [level.placed(cause)];
  }
  const charges = [
    ...(await clipCharges(scene, tally ? tally.beyond + tally.atEdge : 1)),
    ...(tally ? await coverCharges(scene, tally.lost) : []),
  ].sort((a, b) => b.pixels - a.pixels);
  const blendsIn = isUnseen && tally !== undefined && tally.arrived > (charges[0]?.pixels ?? 0);
  const causes = charges.map(({ cause }) => cause);
  if (blendsIn) return [...causes, { kind: 'camouflaged', text: 'it has the colour of what is behind it' }];
  return causes.length > 0 ? causes : [scene.subject.placed(await inPage.call(scene.subject.frame, 'blankness'))];
}

async function clipCharges(scene: Scene, pixels: number): Promise<Charge[]> {
  const { parts, area, shot, clips, levels } = scene;
  const cutOff = estimateInk(parts, area) - estimateInk(parts, shot);
  const charges: Charge[] = [];
  let left = area;
  for (const { rect, level, index } of pixels > 0 && areaOf(area) > 0 ? clips : []) {
    const cut = estimateInk(parts, left) - estimateInk(parts, intersection(left, rect));
    left = intersection(left, rect);
    if (cut <= 0) continue;
    const holder = levels[levels.indexOf(level) + 1];
    const own = await inPage.call(level.frame, 'clipCause', index);
    const edge: Cause = holder
      ? { kind: 'scrolled', text: `outside the frame ${holder.survey.name}`, selector: holder.survey.name, rect }
      : { kind: 'off-screen', text: 'outside the viewport' };
    charges.push({ cause: own ? level.placed(own) : edge, pixels: (pixels * cut) / cutOff });
  }
  return charges;
}

/** Takes suspects away, one after another, and charges each with the pixels that its going uncovers. */
async function coverCharges(scene: Scene, lost: Mask): Promise<Charge[]> {
  const { shot } = scene;
  const total = countOf(lost);
  if (total <= STRAY_PIXELS) return [];
  const charges: Charge[] = [];
  let rest = lost;
  let uppermost: Cause | undefined;
  let previous = await scene.capture('green');
  for (const level of scene.levels.toReversed()) {
    const points = samplesOf(shot, rest, SAMPLES).map((point) => level.fromPage(point));
    const suspects = await scene.rearrange(() => inPage.call(level.frame, 'lineUp', points));
    for (let index = 0; index < Math.min(suspects, MOST_SUSPECTS) && countOf(rest) > total / 20; index++) {
      const cause = level.placed((await scene.rearrange(() => inPage.call(level.frame, 'lift', index))) as Cause);
      const green = await scene.capture('green');
      const changed = countOf(maskOf(shot, (at) => rest[at] === 1 && step(previous, green, at) >= LEAST_TRANSMISSION));
      previous = green;
      if (changed === 0) continue;
      const floods = { green, magenta: await scene.capture('magenta') };
      const still = maskOf(shot, (at) => rest[at] === 1 && !showsFlood(floods, at));
      const pixels = countOf(rest) - countOf(still);
      rest = still;
      if (pixels > STRAY_PIXELS) charges.push({ cause, pixels });
      else if (changed > total / 2) uppermost ??= cause;
    }
  }
  await scene.takeBack();
  const isNew = uppermost && !charges.some(({ cause }) => uppermost.text.includes(` in ${cause.selector}`));
  if (isNew) charges.push({ cause: uppermost as Cause, pixels: charges.length > 0 ? STRAY_PIXELS : total });
  return charges.length > 0
    ? charges
    : [{ cause: { kind: 'covered', text: 'hidden by something that could not be named' }, pixels: total }];
}
