import { Refusal } from '../host/errors.js';
import {
  areaOf,
  boundsOf,
  encloses,
  holds,
  inflate,
  intersection,
  type Rect,
  snapped,
  union,
} from '../image/geometry.js';
import { NOTICEABLE } from './evidence.js';
import { traceInk, untracedInk } from './ink.js';
import { drawPicture } from './picture.js';
import { eachPixel, indexIn, type Mask, maskOf, step } from './raster.js';
import type { Scene } from './scene.js';
import { type Finding, MISSING, undecided } from './seen.js';
import { type SightOptions, withScene } from './staging.js';
import { type Chain, inPage, type Target, withChain } from './target.js';
import { STRAY_PIXELS } from './tolerance.js';

export interface Containment extends Finding {
  verdict: 'inside' | 'spills' | 'unknown';
  /** How far the paint reaches past each side, in CSS pixels. */
  spill?: Record<'left' | 'top' | 'right' | 'bottom', number>;
}

/** Glyphs may lean out of their line's rectangle. */
const OVERHANG = 8;
const LEAN = 0.15;

/** Whether an element's content paints outside its own box, or outside `container`'s. */
export function measureContainment(
  target: Target,
  container?: Target,
  options: SightOptions = {},
): Promise<Containment> {
  return withChain(
    target,
    async (chain): Promise<Containment> => {
      if (!chain) return undecided(MISSING.summary);
      const measure = async (holder: Chain | undefined): Promise<Containment> =>
        holder
          ? withScene(
              chain,
              { ...options, subject: 'element' },
              (scene) => examine(scene, holder, !container, options),
              undecided,
            )
          : undecided('no element matches the container');
      return container ? withChain(container, measure, undecided) : measure(chain);
    },
    undecided,
  );
}

async function examine(
  scene: Scene,
  [{ frame, element }]: Chain,
  isOwnBox: boolean,
  options: SightOptions,
): Promise<Containment> {
  const { subject } = scene;
  const level = scene.levels.find((candidate) => candidate.frame === frame);
  if (!level)
    throw new Refusal(
      'The container is in another frame than the element.',
      "Give one in the element's frame, or in a frame around it.",
    );
  const absence = await inPage.call(subject.frame, 'absence');
  if (absence && (absence.kind === 'not-rendered' || areaOf(scene.area) === 0))
    return undecided(`${subject.survey.name} is not drawn: ${absence.text}`);
  const outline = await inPage.call(frame, 'outline', element);
  if (outline.boxes.length === 0) return undecided(`${outline.name} has no box`);
  const boxes = outline.boxes.map((box) => snapped(level.toPage(box)));
  const limit = isOwnBox ? 'its box' : outline.name;

  const { bounds, fault } = await findSpill(scene, allowance(scene, boxes));
  if (!bounds)
    return { verdict: 'inside', causes: [], summary: `${subject.survey.name} paints nothing outside ${limit}` };
  const box = boundsOf(boxes);
  const spill = {
    left: Math.max(0, box.x - bounds.x),
    top: Math.max(0, box.y - bounds.y),
    right: Math.max(0, bounds.x + bounds.width - box.x - box.width),
    bottom: Math.max(0, bounds.y + bounds.height - box.y - box.height),
  };
  const local = (rect: Rect): Rect => subject.rectFromPage(rect);
  const cause = subject.placed(await inPage.call(subject.frame, 'spiller', boxes.map(local), local(bounds)));
  const sides = Object.entries(spill).flatMap(([side, distance]) =>
    distance > 1 ? `${distance}px past the ${side}` : [],
  );
  const summary = `${subject.survey.name} paints outside ${limit}: ${cause.text} reaches ${sides.join(' and ') || 'out'}`;
  const picture = options.picture ? await drawPicture(scene, { causes: [{ ...cause, rect: box }], fault }) : undefined;
  return { verdict: 'spills', spill, causes: [cause], summary, picture };
}

/** The boxes, and the room that italics and descenders take around a line that is laid out inside them. */
function allowance({ parts }: Scene, boxes: Rect[]): Rect[] {
  const loose = boxes.map((box) => inflate(box, 1));
  const overhangs = parts.flatMap(({ rect, fill }) => {
    const lean = Math.min(OVERHANG, rect.height * LEAN);
    const body = { ...rect, y: rect.y + lean, height: rect.height - 2 * lean };
    const isNearEdge = !loose.some((box) => encloses(box, inflate(rect, lean)));
    return fill === 'text' && isNearEdge && loose.some((box) => encloses(box, body)) ? inflate(rect, lean) : [];
  });
  return [...loose, ...overhangs];
}

/** The viewport's edge hides nothing here: a reader can scroll to what spills below it. */
async function findSpill(scene: Scene, boxes: Rect[]): Promise<{ bounds?: Rect; fault?: { area: Rect; mask: Mask } }> {
  const inner = scene.clips.filter(
    ({ level, index }) => level === scene.subject && index < level.survey.clips.length - 1,
  );
  const region = inner
    .map(({ rect }) => rect)
    .reduce(intersection, inflate(scene.area, areaOf(scene.area) > 0 ? OVERHANG : 0));
  let bounds: Rect | undefined;
  let pixels = 0;
  const note = (x: number, y: number): boolean => {
    if (boxes.some((box) => holds(box, x, y))) return false;
    bounds = union(bounds ?? { x, y, width: 1, height: 1 }, { x, y, width: 1, height: 1 });
    pixels++;
    return true;
  };
  await scene.rearrange(() => inPage.call(scene.subject.frame, 'dropHalos'));

  const area = intersection(region, scene.view);
  const mask = await steadyPaint(scene, area);
  eachPixel(area, area, (at, x, y) => {
    if (mask[at] && !note(x, y)) mask[at] = 0;
  });
  const strays = scene.parts
    .map((part) => ({ ...part, rect: intersection(part.rect, region) }))
    .filter(({ rect }) => areaOf(rect) > 0 && !encloses(scene.view, rect) && !boxes.some((box) => encloses(box, rect)));
  if (strays.length > 0) {
    const far = snapped(boundsOf(strays.map(({ rect }) => rect)));
    const traced = await traceInk(scene, 'element', far, (x, y) => holds(scene.view, x, y) || note(x, y));
    if (pixels <= STRAY_PIXELS && untracedInk(scene, strays, far, traced) > STRAY_PIXELS) return { bounds: far };
  }
  return pixels > STRAY_PIXELS ? { bounds, fault: { area, mask } } : {};
}

/** What the subject changes in `area`, less what changes by itself, such as a video beside it. */
async function steadyPaint(scene: Scene, area: Rect): Promise<Mask> {
  if (areaOf(area) === 0) return new Uint8Array();
  const [plain, hidden] = [await scene.capture('plain', area), await scene.capture('hidden', area)];
  const [plainAgain, hiddenAgain] = [await scene.capture('plain', area), await scene.capture('hidden', area)];
  if (plain.data.equals(plainAgain.data) && hidden.data.equals(hiddenAgain.data))
    return maskOf(area, (at) => step(plain, hidden, at) >= NOTICEABLE);
  const ink = new Uint8Array(areaOf(area));
  await traceInk(scene, 'element', area, (x, y) => {
    ink[indexIn(area, x, y)] = 1;
  });
  return maskOf(
    area,
    (at) => ink[at] === 1 && Math.max(step(plain, hidden, at), step(plainAgain, hiddenAgain, at)) >= NOTICEABLE,
  );
}
