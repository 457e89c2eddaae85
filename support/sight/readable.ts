import { Refusal } from '../host/errors.js';
import type { Cause } from '../page/sight/types.js';
import { hexOf, ratioText } from './contrast.js';
import { drawPicture } from './picture.js';
import { eachPixel, type Mask } from './raster.js';
import { readAll } from './reading.js';
import type { Scene } from './scene.js';
import { examineSight, type Finding, MISSING, undecided } from './seen.js';
import { type SightOptions, withScene } from './staging.js';
import { inPage, type Target, withChain } from './target.js';

export interface ReadabilityOptions extends SightOptions {
  /** The least ratio, from 1 to 21. Default: WCAG AA, which is 4.5, or 3 for large text. */
  contrast?: number;
}

export interface Readability extends Finding {
  verdict: 'readable' | 'unreadable' | 'unknown';
  /** The ratio where the text falls shortest of what it needs, once the text is known to be seen whole. */
  contrast?: number;
}

const LEAST_SHARPNESS = 0.12;

/** Whether an element's text is seen, whole, and in contrast with the pixels behind it. */
export async function measureReadability(target: Target, options: ReadabilityOptions = {}): Promise<Readability> {
  const { contrast = 1 } = options;
  if (typeof contrast !== 'number' || !(contrast >= 1 && contrast <= 21)) {
    throw new Refusal(`contrast is ${contrast}.`, 'Give a ratio from 1 to 21, such as 4.5.');
  }
  return withChain(
    target,
    async (chain): Promise<Readability> => {
      if (!chain) return { ...MISSING, verdict: 'unreadable' };
      return withScene(chain, { ...options, subject: 'text' }, (scene) => examine(scene, options), undecided);
    },
    undecided,
  );
}

async function examine(scene: Scene, options: ReadabilityOptions): Promise<Readability> {
  const { frame, survey } = scene.subject;
  const unreadable = async (found: Cause, mask?: Mask): Promise<Readability> => {
    const causes = [scene.subject.placed(found)];
    const picture = options.picture
      ? await drawPicture(scene, { causes, fault: mask && { area: scene.shot, mask } })
      : undefined;
    return {
      verdict: 'unreadable',
      summary: `the text of ${survey.name} is not readable: ${found.text}`,
      causes,
      picture,
    };
  };
  if (scene.parts.length === 0) {
    const absence = await inPage.call(frame, 'absence');
    return absence ? unreadable(absence) : undecided(`${survey.name} has no text`);
  }
  const truncation = await inPage.call(frame, 'truncation');
  if (truncation) return unreadable(truncation);
  const runs = await inPage.call(frame, 'textRuns');
  const { sight, counted } = await examineSight(scene, 'text', options);
  if (sight.verdict !== 'seen' || !counted)
    return { verdict: 'unreadable', summary: sight.summary, causes: sight.causes, picture: sight.picture };

  const readings = await readAll(scene, runs, counted.captures, options.contrast);
  const [worst] = readings.sort((a, b) => a.ratio / a.needed - b.ratio / b.needed);
  // Emoji keep their own colours, so they have no contrast to measure.
  if (!worst) return { verdict: 'readable', causes: [], summary: sight.summary };
  const contrast = worst.ratio;
  if (contrast < worst.needed) {
    const faint = new Uint8Array(counted.lost.length);
    for (const { cell } of readings.filter(({ ratio, needed }) => ratio < needed))
      eachPixel(scene.shot, cell, (at) => faint.fill(1, at, at + 1));
    const where = worst.run.name === survey.name ? '' : ` in ${worst.run.name}`;
    const text = `contrast is ${ratioText(contrast)}${where} (${hexOf(worst.text)} on ${hexOf(worst.behind)}), and ${ratioText(worst.needed)} is needed`;
    return { ...(await unreadable({ kind: 'contrast', text }, faint)), contrast };
  }
  const blurred = readings.filter(({ sharpness }) => sharpness < LEAST_SHARPNESS);
  if (blurred.length > 1 || blurred.length === readings.length)
    return unreadable({ kind: 'contrast', text: 'it is blurred' });
  return {
    verdict: 'readable',
    contrast,
    causes: [],
    summary: `the text of ${survey.name} is readable, with a contrast of ${ratioText(contrast)}`,
  };
}
