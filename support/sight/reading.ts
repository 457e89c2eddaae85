import type { Rect } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';
import type { TextRun } from '../page/sight/types.js';
import { contrastRatio, type Rgb } from './contrast.js';
import type { Captures } from './evidence.js';
import { channel, eachPixel, step } from './raster.js';
import type { Scene } from './scene.js';

/** A letter or two: the middle contrast of its pixels, and how crisp its edges are. */
export interface Reading {
  run: TextRun;
  cell: Rect;
  pixels: number;
  ratio: number;
  needed: number;
  text: Rgb;
  behind: Rgb;
  sharpness: number;
}

const LEAST_GLYPH_PIXELS = 4;

/** Outlined letters are read by their fill or by their outline, whichever stands out more. */
export async function readAll(
  scene: Scene,
  runs: TextRun[],
  captures: Captures,
  required?: number,
): Promise<Reading[]> {
  const bold = await scene.capture('bold');
  const outline = runs.some(({ isOutlined }) => isOutlined) ? await scene.capture('bold-outline') : undefined;
  const readings = runs.flatMap((run) =>
    run.cells.flatMap((local) => {
      const cell = scene.subject.toPage(local);
      const byFill = read(scene.shot, cell, run, captures, bold, required);
      const byOutline =
        outline && run.isOutlined
          ? read(scene.shot, cell, { ...run, alpha: 1 }, captures, outline, required)
          : undefined;
      return ((byOutline?.ratio ?? 0) > (byFill?.ratio ?? 0) ? byOutline : byFill) ?? [];
    }),
  );
  const letters = readings.filter(({ pixels }) => pixels >= LEAST_GLYPH_PIXELS);
  return letters.length > 0 ? letters : readings;
}

/** Thin letters are mostly antialiasing, so the floods find their pixels and the bold capture gives their colour. */
function read(
  shot: Rect,
  cell: Rect,
  run: TextRun,
  { hidden, magenta, green }: Captures,
  bold: Pixels,
  required?: number,
): Reading | undefined {
  const coverage = (at: number): number => step(magenta, green, at);
  let [fullest, steepest] = [0, 0];
  eachPixel(shot, cell, (at, x, y) => {
    fullest = Math.max(fullest, coverage(at));
    if (x > shot.x) steepest = Math.max(steepest, Math.abs(coverage(at) - coverage(at - 1)));
    if (y > shot.y) steepest = Math.max(steepest, Math.abs(coverage(at) - coverage(at - shot.width)));
  });
  const samples: Pick<Reading, 'ratio' | 'text' | 'behind'>[] = [];
  eachPixel(shot, cell, (at) => {
    if (coverage(at) < Math.max(8, fullest / 2)) return;
    const behind = [0, 1, 2].map((index) => channel(hidden, at, index)) as Rgb;
    const text = behind.map((value, index) =>
      Math.round(value + run.alpha * (channel(bold, at, index) - value)),
    ) as Rgb;
    samples.push({ ratio: contrastRatio(text, behind), text, behind });
  });
  const middle = samples.sort((a, b) => a.ratio - b.ratio)[samples.length >> 1];
  if (!middle) return undefined;
  return {
    ...middle,
    run,
    cell,
    pixels: samples.length,
    needed: required ?? (run.isLarge ? 3 : 4.5),
    sharpness: steepest / 255,
  };
}
