import type { Page } from 'playwright-core';
import { screenshot } from '../browser/cdp.js';
import { areaOf, holds, inflate, intersection, type Rect, snapped } from '../image/geometry.js';
import { decodePng, encodePng } from '../image/png.js';
import type { Exhibit, Rule } from '../page/audit/types.js';
import { CULPRIT, FAULT, Marker, SUBJECT } from '../sight/marker.js';
import { eachPixel } from '../sight/raster.js';
import { nearEdge } from './confirm.js';

const SURROUNDINGS = 130;
/** How much to show of what lies beside the viewport. */
const OVERFLOW = 240;

/** The fault in red among its surroundings, with the subject framed in blue and the other element in orange. */
export async function drawExhibit(page: Page, exhibit: Exhibit, rule: Rule): Promise<Buffer> {
  const { subject, other, region, viewport } = exhibit;
  const focus = inflate(nearEdge(region, exhibit.side), SURROUNDINGS);
  const band = { ...focus, x: viewport.x - OVERFLOW, width: viewport.width + 2 * OVERFLOW };
  const near = intersection(exhibit.page, snapped(band));
  const frame = areaOf(near) > 0 ? near : viewport;
  const marker = new Marker(decodePng(await screenshot(page, frame, 1)), frame);

  const screen: Rect = { ...frame, x: viewport.x, width: viewport.width };
  eachPixel(frame, frame, (at, x, y) => holds(screen, x, y) || marker.paint(at, [60, 60, 60], 0.3));
  const marksWhole = rule === 'stray-wrap' || rule === 'narrow-range';
  if (!marksWhole) eachPixel(frame, region, (at) => marker.paint(at, FAULT, 0.3));
  if (other) marker.outline(other, CULPRIT);
  marker.outline(subject, marksWhole ? FAULT : SUBJECT);
  return encodePng(marker.image);
}
