import { areaOf, intersection, type Rect } from '../image/geometry.js';
import { encodePng } from '../image/png.js';
import { holds, inflate, snapped } from '../image/rects.js';
import type { Cause } from '../page/sight/types.js';
import { eachPixel, indexIn, type Mask } from './raster.js';
import type { Scene } from './scene.js';

type Colour = [red: number, green: number, blue: number];

const FAULT: Colour = [255, 0, 64];
const SUBJECT: Colour = [0, 102, 255];
const CULPRIT: Colour = [255, 153, 0];
const SURROUNDINGS = 160;

export interface Marks {
  /** The pixels at fault, in `area`. */
  fault?: { area: Rect; mask: Mask };
  /** Whether what lies out of view is at fault too. */
  cutOff?: boolean;
  causes: Cause[];
}

/** The subject's surroundings, with the subject framed in blue, the culprits in orange and the fault in red. */
export async function drawPicture(scene: Scene, { fault, cutOff, causes }: Marks): Promise<Buffer> {
  const screen = scene.clips.at(-1)?.rect ?? scene.view;
  const subject = areaOf(scene.area) > 0 ? scene.area : snapped(scene.subject.toPage(scene.subject.survey.box));
  const near = intersection(screen, inflate(subject, SURROUNDINGS));
  const frame = areaOf(intersection(screen, subject)) > 0 ? near : { ...screen, height: Math.min(screen.height, 2000) };
  await scene.takeBack();
  const image = await scene.capture('plain', frame);
  const paint = (at: number, colour: Colour, strength: number): void =>
    colour.forEach((value, index) => {
      image.data[at * 4 + index] = value * strength + (image.data[at * 4 + index] as number) * (1 - strength);
    });
  const outline = (rect: Rect, colour: Colour): void => {
    const outer = intersection(frame, snapped(inflate(rect, 2)));
    const inner = inflate(outer, -2);
    eachPixel(frame, outer, (at, x, y) => holds(inner, x, y) || paint(at, colour, 1));
  };

  if (fault) {
    const { area, mask } = fault;
    eachPixel(frame, area, (at, x, y) => mask[indexIn(area, x, y)] && paint(at, FAULT, 0.55));
  }
  if (cutOff)
    eachPixel(frame, subject, (at, x, y) => holds(scene.view, x, y) || paint(at, FAULT, (x + y) % 8 < 3 ? 0.6 : 0.15));
  for (const { rect } of causes) if (rect) outline(rect, CULPRIT);
  outline(subject, SUBJECT);
  return encodePng(image);
}
