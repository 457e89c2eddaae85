import { type Renderer, rendererId } from '../browser/renderer.js';
import { elementsInRegions } from '../capture/moving.js';
import type { Shot } from '../capture/shot.js';
import type { Tolerance } from '../config/pages.js';
import { readStamp, type Stamp, stampChunk } from '../goldens/stamp.js';
import type { Goldens } from '../goldens/store.js';
import { messageOf, Refusal } from '../host/errors.js';
import { sameImageBytes, withChunks } from '../image/chunks.js';
import { comparePixels, type Difference, drawDiff, isOneColour } from '../image/compare.js';
import { areaOf } from '../image/geometry.js';
import { decodePng, encodePng, type Pixels, pngSize } from '../image/png.js';
import type { RunFolder } from '../runs/folder.js';
import type { ShotResult } from '../runs/record.js';

/** Draws the subject anew, and keeps its page as drawn while `use` runs. */
export type Camera = <T>(use: (shot: Shot) => Promise<T>, purpose: 'first' | 'confirmation') => Promise<T>;

export interface Subject extends Pick<ShotResult, 'name' | 'page' | 'width' | 'test'> {
  camera: Camera;
  tolerance?: Tolerance;
  allowBlank?: boolean;
}

export interface Court {
  goldens: Goldens;
  run: RunFolder;
  renderer: Renderer;
  owner: Stamp['owner'];
}

type Verdict =
  | { outcome: 'same'; tolerated?: string }
  | { outcome: 'new'; png: Buffer }
  | { outcome: 'changed'; png: Buffer; golden: Buffer; difference: Difference; diff: Pixels }
  | { outcome: 'unstable'; first: Buffer; second: Buffer; difference: Difference; diff: Pixels; moving: string[] }
  | { outcome: 'error'; message: string };

/** The one comparison. It stores the evidence in the run, and never writes a golden. */
export async function judgeShot(subject: Subject, court: Court): Promise<ShotResult> {
  const { name, page, width, test } = subject;
  const verdict = await decide(subject, court.goldens).catch(
    (error: unknown): Verdict => ({ outcome: 'error', message: messageOf(error) }),
  );
  return { name, page, width, test, outcome: verdict.outcome, images: {}, causes: [], ...(await keep(verdict, court)) };
}

async function decide({ name, camera, tolerance, allowBlank }: Subject, goldens: Goldens): Promise<Verdict> {
  const golden = await goldens.read(name);
  const first = await camera(async ({ png, hasMasked }) => ({ png, hasMasked }), 'first');
  if (golden && sameImageBytes(golden, first.png)) return { outcome: 'same' };
  if (!allowBlank && !first.hasMasked) refuseBlank(first.png);

  let verdict: Verdict = { outcome: 'new', png: first.png };
  if (golden) {
    const [before, after] = [decodeGolden(golden, name, goldens), decodePng(first.png)];
    const difference = comparePixels(before, after, tolerance?.channelStep);
    if (isWithin(difference, tolerance)) {
      return { outcome: 'same', tolerated: difference.largestStep > 0 ? tolerance?.reason : undefined };
    }
    verdict = { outcome: 'changed', png: first.png, golden, difference, diff: drawDiff(before, after) };
  }
  return camera(async (second) => (await instability(first.png, second, tolerance)) ?? verdict, 'confirmation');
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

function refuseBlank(png: Buffer): void {
  if (png.length > 1000 + areaOf(pngSize(png)) * BLANK_BYTES_PER_PIXEL || !isOneColour(decodePng(png))) return;
  throw new Refusal(
    'The page is blank: it paints one colour.',
    'Mend it, or set `allowBlank` for it if that is right.',
  );
}

async function keep(verdict: Verdict, { run, renderer, owner }: Court): Promise<Partial<ShotResult>> {
  const addCandidate = (png: Buffer): Promise<string> =>
    run.addImage(withChunks(png, [stampChunk({ renderer, owner })]));
  switch (verdict.outcome) {
    case 'same':
      return { tolerated: verdict.tolerated };
    case 'error':
      return { message: verdict.message };
    case 'new':
      return { images: { actual: await addCandidate(verdict.png) } };
    case 'changed': {
      const drawnBy = readStamp(verdict.golden)?.renderer;
      return {
        difference: verdict.difference,
        goldenRenderer: drawnBy && rendererId(drawnBy) !== rendererId(renderer) ? drawnBy : undefined,
        images: {
          expected: await run.addImage(verdict.golden),
          actual: await addCandidate(verdict.png),
          diff: await run.addImage(encodePng(verdict.diff)),
        },
      };
    }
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
