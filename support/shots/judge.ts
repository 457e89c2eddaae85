import type { Renderer } from '../browser/renderer.js';
import { elementsInRegions } from '../capture/moving.js';
import type { Shot } from '../capture/shot.js';
import type { Tolerance } from '../config/pages.js';
import { type Explanation, explain } from '../explain/explain.js';
import { type Layout, layoutChunk, readLayout } from '../explain/layout.js';
import { otherRenderer, type Stamp, stampChunk } from '../goldens/stamp.js';
import type { Goldens } from '../goldens/store.js';
import { messageOf, Refusal } from '../host/errors.js';
import { count } from '../host/text.js';
import { sameImageBytes, withChunks } from '../image/chunks.js';
import { comparePixels, type Difference, drawDiff, isOneColour } from '../image/compare.js';
import { areaOf } from '../image/geometry.js';
import { decodePng, encodePng, type Pixels, pngSize } from '../image/png.js';
import { release } from '../image/release.js';
import type { RunFolder } from '../runs/folder.js';
import type { ShotResult } from '../runs/record.js';

/** Draws the subject anew, and keeps its page as drawn while `use` runs. */
export type Camera = <T>(use: (shot: Shot) => Promise<T>, purpose: 'first' | 'confirmation') => Promise<T>;

export interface Subject extends Pick<ShotResult, 'name' | 'page' | 'width' | 'test'> {
  camera: Camera;
  tolerance?: Tolerance;
  allowBlank?: boolean;
  /** It is meant to differ, so a difference is neither confirmed nor explained, and leaves no image. */
  isSabotaged?: boolean;
}

export interface Court {
  goldens: Goldens;
  run: RunFolder;
  renderer: Renderer;
  owner: Stamp['owner'];
}

type Verdict =
  | { outcome: 'same'; tolerated?: string }
  | { outcome: 'new'; png: Buffer; layout?: Layout }
  | ({ outcome: 'changed'; png: Buffer; layout?: Layout; golden: Buffer; difference: Difference; diff: Buffer } & Omit<
      Explanation,
      'picture'
    >)
  | { outcome: 'unstable'; first: Buffer; second: Buffer; difference: Difference; diff: Pixels; moving: string[] }
  | { outcome: 'error'; message: string };

/** The one comparison. It stores the evidence in the run, and never writes a golden. */
export async function judgeShot(subject: Subject, court: Court): Promise<ShotResult> {
  const { name, page, width, test } = subject;
  const verdict = await decide(subject, court).catch(
    (error: unknown): Verdict => ({ outcome: 'error', message: messageOf(error) }),
  );
  return { name, page, width, test, outcome: verdict.outcome, images: {}, causes: [], ...(await keep(verdict, court)) };
}

async function decide(subject: Subject, court: Court): Promise<Verdict> {
  const { name, camera, tolerance, allowBlank } = subject;
  const [reading, drawing] = [court.goldens.read(name), camera(async (shot) => shot, 'first')];
  // Even when the golden cannot be read, the page must be given back first.
  await Promise.allSettled([reading, drawing]);
  const [golden, { png, hasMasked }] = [await reading, await drawing];
  if (golden && sameImageBytes(golden, png)) return { outcome: 'same' };
  const ignoredStep = tolerance?.channelStep ?? 0;
  const images = golden && { before: decodeGolden(golden, name, court.goldens), after: decodePng(png), ignoredStep };
  if (!allowBlank && !hasMasked) refuseBlank(png, images?.after);
  const difference = images && comparePixels(images.before, images.after, ignoredStep);
  if (difference && isWithin(difference, tolerance)) {
    return { outcome: 'same', tolerated: difference.largestStep > 0 ? tolerance?.reason : undefined };
  }
  if (difference && subject.isSabotaged) {
    return { outcome: 'error', message: `It differs from its golden in ${count(difference.pixels, 'pixel')}.` };
  }
  const onTrouble = (error: unknown): undefined => void court.run.log('explain', `${name}: ${messageOf(error)}\n`);
  return camera(async (shot): Promise<Verdict> => {
    const unstable = await instability(png, shot, tolerance);
    if (unstable) return unstable;
    const layout = await readLayout(shot).catch(onTrouble);
    if (!golden || !images || !difference) return { outcome: 'new', png, layout };
    const before = otherRenderer(golden, court.renderer);
    const renderers = before && { before, after: court.renderer };
    const { picture, ...explanation } = await explain({
      shot,
      layout,
      golden,
      images,
      renderers,
      run: court.run,
      onTrouble,
    });
    const diff = await picture.toPng();
    release(images.before.data, images.after.data, picture.marks);
    return { outcome: 'changed', png, layout, golden, difference, diff, ...explanation };
  }, 'confirmation');
}

async function instability(first: Buffer, second: Shot, tolerance?: Tolerance): Promise<Verdict | undefined> {
  if (sameImageBytes(first, second.png)) return undefined;
  const [before, after] = [decodePng(first), decodePng(second.png)];
  const difference = comparePixels(before, after, tolerance?.channelStep);
  if (isWithin(difference, tolerance)) return undefined;
  const moving = await elementsInRegions(second, difference.regions);
  return { outcome: 'unstable', first, second: second.png, difference, diff: drawDiff(before, after), moving };
}

/** No tolerance covers a change of size. */
function isWithin({ before, after, pixels }: Difference, tolerance: Tolerance | undefined): boolean {
  return before.width === after.width && before.height === after.height && pixels <= (tolerance?.pixels ?? 0);
}

function decodeGolden(golden: Buffer, name: string, goldens: Goldens): Pixels {
  try {
    return decodePng(golden);
  } catch (error) {
    throw goldens.damaged(name, error);
  }
}

/** An image of one colour compresses far below this many bytes a pixel, so larger files need no decoding. */
const BLANK_BYTES_PER_PIXEL = 0.1;

function refuseBlank(png: Buffer, decoded: Pixels | undefined): void {
  if (png.length > 1000 + areaOf(pngSize(png)) * BLANK_BYTES_PER_PIXEL) return;
  if (!isOneColour(decoded ?? decodePng(png))) return;
  throw new Refusal(
    'The page is blank: it paints one colour.',
    'Mend it, or set `allowBlank` for it if that is right.',
  );
}

async function keep(verdict: Verdict, { run, renderer, owner }: Court): Promise<Partial<ShotResult>> {
  const addCandidate = ({ png, layout }: { png: Buffer; layout?: Layout }): Promise<string> =>
    run.addImage(withChunks(png, [stampChunk({ renderer, owner }), ...(layout ? [layoutChunk(layout, png)] : [])]));
  switch (verdict.outcome) {
    case 'same':
      return { tolerated: verdict.tolerated };
    case 'error':
      return { message: verdict.message };
    case 'new':
      return { images: { actual: await addCandidate(verdict) } };
    case 'changed':
      return {
        difference: verdict.difference,
        causes: verdict.causes,
        consequences: verdict.consequences,
        goldenRenderer: otherRenderer(verdict.golden, renderer),
        images: {
          expected: await run.addImage(verdict.golden),
          actual: await addCandidate(verdict),
          diff: await run.addImage(verdict.diff),
        },
      };
    case 'unstable':
      return {
        difference: verdict.difference,
        message: describeMoving(verdict.moving),
        // Here `expected` and `actual` are the two captures that should have been equal.
        images: {
          expected: await run.addImage(verdict.first),
          actual: await run.addImage(verdict.second),
          diff: await run.addImage(encodePng(verdict.diff)),
        },
      };
  }
}

function describeMoving(selectors: string[]): string {
  if (selectors.length === 0) return 'Two captures in a row differ.\nMask what moves, or make it hold still.';
  const mask = selectors.map((selector) => JSON.stringify(selector)).join(', ');
  return `Two captures in a row differ at ${selectors.join(', ')}.\nMake it hold still, or leave it out with mask: [${mask}]`;
}
