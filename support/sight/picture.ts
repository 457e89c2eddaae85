import { areaOf, holds, inflate, intersection, overlaps, type Rect, snapped } from '../image/geometry.js';
import { encodePng } from '../image/png.js';
import type { Cause } from '../page/sight/types.js';
import { CULPRIT, FAULT, Marker, SUBJECT } from './marker.js';
import { eachPixel, indexIn, type Mask } from './raster.js';
import type { Scene } from './scene.js';

const SURROUNDINGS = 160;
const TALLEST_OVERVIEW = 2000;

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
  const frame = overlaps(screen, subject) ? near : { ...screen, height: Math.min(screen.height, TALLEST_OVERVIEW) };
  await scene.takeBack();
  const marker = new Marker(await scene.capture('plain', frame), frame);
  if (fault) {
    const { area, mask } = fault;
    eachPixel(frame, area, (at, x, y) => mask[indexIn(area, x, y)] && marker.paint(at, FAULT, 0.55));
  }
  const hatch = (x: number, y: number): number => ((x + y) % 8 < 3 ? 0.6 : 0.15);
  if (cutOff) eachPixel(frame, subject, (at, x, y) => holds(scene.view, x, y) || marker.paint(at, FAULT, hatch(x, y)));
  for (const { rect } of causes) if (rect) marker.outline(rect, CULPRIT);
  marker.outline(subject, SUBJECT);
  return encodePng(marker.image);
}
