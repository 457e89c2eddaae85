import type { Point, Rect, Size } from '../../../support/image/geometry.js';

/** The image's point (`x`, `y`) is at the pane's top left, and one of its pixels is `zoom` CSS pixels wide. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export interface Frame {
  image: Size;
  pane: Size;
}

const LARGEST_ZOOM = 64;
const MARGIN = 16;
const STEPS = [0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 2, 4, 8, 16, 32, LARGEST_ZOOM];

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function fitZoom({ image, pane }: Frame): number {
  return clamp((pane.width - 2 * MARGIN) / image.width, 0.01, 1);
}

function limitedZoom(zoom: number, frame: Frame): number {
  const whole = Math.max(0.01, (frame.pane.height - 2 * MARGIN) / frame.image.height);
  return clamp(zoom, Math.min(fitZoom(frame), whole), LARGEST_ZOOM);
}

/** Keeps the image in the pane: centred across and at the top where it is smaller, and up to its edges where not. */
export function confined(camera: Camera, frame: Frame): Camera {
  const zoom = limitedZoom(camera.zoom, frame);
  const margin = MARGIN / zoom;
  const spareX = frame.image.width - frame.pane.width / zoom;
  const spareY = frame.image.height - frame.pane.height / zoom;
  return {
    zoom,
    x: spareX + 2 * margin <= 0 ? spareX / 2 : clamp(camera.x, -margin, spareX + margin),
    y: clamp(camera.y, -margin, Math.max(-margin, spareY + margin)),
  };
}

/** By CSS pixels. */
export function panned({ x, y, zoom }: Camera, by: Point): Camera {
  return { x: x + by.x / zoom, y: y + by.y / zoom, zoom };
}

/** The image's point under `anchor`, a point of the pane, stays where it is. */
export function zoomed(camera: Camera, wanted: number, anchor: Point, frame: Frame): Camera {
  const zoom = limitedZoom(wanted, frame);
  const shift = 1 / camera.zoom - 1 / zoom;
  return { x: camera.x + anchor.x * shift, y: camera.y + anchor.y * shift, zoom };
}

export function nextZoom(zoom: number, direction: 1 | -1): number {
  const step = direction > 0 ? STEPS.find((next) => next > zoom * 1.01) : STEPS.findLast((next) => next < zoom * 0.99);
  return step ?? zoom;
}

/** Centres the box, or shows its start where it is larger than the pane. */
export function centredOn(box: Rect, zoom: number, { pane }: Frame): Camera {
  const along = (start: number, length: number, room: number): number =>
    start - Math.max(2 * MARGIN, (room - length * zoom) / 2) / zoom;
  return { x: along(box.x, box.width, pane.width), y: along(box.y, box.height, pane.height), zoom };
}

/** Close enough to see a small box's pixels, and never further off than the fitted width. */
export function closeUp(box: Rect, frame: Frame): Camera {
  const filling = 0.6 * Math.min(frame.pane.width / box.width, frame.pane.height / box.height);
  const zoom = STEPS.findLast((step) => step <= Math.min(filling, 8)) ?? 0;
  return centredOn(box, Math.max(zoom, fitZoom(frame)), frame);
}

/** All of the box is on show, or enough of it to fill half the pane. */
export function isInView(box: Rect, { x, y, zoom }: Camera, { pane }: Frame): boolean {
  const along = (start: number, length: number, from: number, room: number): boolean =>
    start + length > from && start + Math.min(length, room / zoom / 2) <= from + room / zoom;
  return along(box.x, box.width, x, pane.width) && along(box.y, box.height, y, pane.height);
}

/** The point of the pane to zoom about from the keyboard: the box where it is on show, so that it stays so. */
export function anchorFor(box: Rect | undefined, camera: Camera, frame: Frame): Point {
  const { width, height } = frame.pane;
  if (!box || !isInView(box, camera, frame)) return { x: width / 2, y: height / 2 };
  return {
    x: clamp((box.x + box.width / 2 - camera.x) * camera.zoom, 0, width),
    y: clamp((box.y + box.height / 2 - camera.y) * camera.zoom, 0, height),
  };
}

/** The fitted width, at the top unless the change is further down. */
export function opening(frame: Frame, change: Rect | undefined): Camera {
  const top = confined({ x: 0, y: -Infinity, zoom: fitZoom(frame) }, frame);
  return !change || isInView(change, top, frame) ? top : centredOn(change, top.zoom, frame);
}
