import type { Rect } from '../../image/geometry.js';
import { plainRect } from './boxes.js';

export function lineRectsOf(text: Text): Rect[] {
  const range = document.createRange();
  range.setStart(text, text.data.search(/\S/));
  range.setEnd(text, text.data.trimEnd().length);
  return [...range.getClientRects()].filter(({ width, height }) => width > 0 && height > 0).map(plainRect);
}

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** Each line's rectangle, less the room above and below that its letters do not use. */
export function glyphRectsOf(text: Text, style: CSSStyleDeclaration): Rect[] {
  pen ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!pen || style.writingMode !== 'horizontal-tb') return lineRectsOf(text);
  pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const metrics = pen.measureText(style.textTransform === 'uppercase' ? text.data.toUpperCase() : text.data);
  const { fontBoundingBoxAscent, fontBoundingBoxDescent, actualBoundingBoxAscent, actualBoundingBoxDescent } = metrics;
  return lineRectsOf(text).map((line) => {
    const scale = line.height / (fontBoundingBoxAscent + fontBoundingBoxDescent);
    const y = line.y + (fontBoundingBoxAscent - actualBoundingBoxAscent) * scale;
    return { ...line, y, height: (actualBoundingBoxAscent + actualBoundingBoxDescent) * scale };
  });
}
