import { areaOf, encloses, inflate, intersection, type Rect } from '../../image/geometry.js';
import { alphaOf, boxOf, isSvgContent, place, placementOf, pseudosOf } from '../dom/boxes.js';
import { containersOf, overflowClipOf } from '../dom/clips.js';
import { glyphRectsOf, lineRectsOf } from '../dom/glyphs.js';
import type { Declarations, Restyling } from '../dom/restyle.js';
import { shortSelector } from '../dom/selector.js';
import { lineageOf, ownTextOf } from '../dom/tree.js';
import { blame, clipCause } from './causes.js';
import { CLEAR, FLOODS, NO_BACKGROUND, stencilsOf, svgPaint } from './looks.js';
import type { Content } from './parts.js';
import type { Cause, Look, TextRun } from './types.js';

/** Text in one style: an element's own, its value, or its pseudo-element's. */
export interface Writing {
  element: Element;
  style: CSSStyleDeclaration;
  lines: Rect[];
}

const FIELDS = 'textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=image])';
const BOLD_STROKE = '3px';

/** Text that is kept for screen readers, in a box of a pixel or less, is left out. */
export function writingsOf(contents: Content[]): Writing[] {
  const [root] = contents;
  return contents
    .filter(
      ({ style, innerClip }) =>
        style.visibility === 'visible' &&
        (innerClip.width > 1 || innerClip.height > 1 || root?.innerClip === innerClip),
    )
    .flatMap(({ element, style }): Writing[] => {
      if (element.matches(FIELDS)) return fieldWriting(element as HTMLInputElement, style);
      const generated = pseudosOf(element)
        .map((pseudo) => getComputedStyle(element, pseudo))
        .filter(({ content }) => /^".*[\p{L}\p{N}].*"$|^counter/u.test(content))
        .map((pseudoStyle) => ({ element, style: pseudoStyle, lines: [boxOf(element)] }));
      const lines = ownTextOf(element).flatMap(lineRectsOf);
      return lines.length > 0 ? [{ element, style, lines }] : generated;
    });
}

function fieldWriting(field: HTMLInputElement, style: CSSStyleDeclaration): Writing[] {
  const isPlaceholder = field.matches(':placeholder-shown');
  if (!field.value && !isPlaceholder && !field.matches('select, [type=submit], [type=reset]')) return [];
  const inside = { x: field.clientLeft, y: field.clientTop, width: field.clientWidth, height: field.clientHeight };
  const lines = [place(placementOf(field), inside)];
  return [{ element: field, style: isPlaceholder ? getComputedStyle(field, '::placeholder') : style, lines }];
}

export function textLook(writings: Writing[], look: Look): Restyling[] {
  if (look === 'plain') return [];
  if (look === 'bold' || look === 'bold-outline') {
    const colourFor = (writing: Writing): string =>
      look === 'bold' ? colourOf(writing) : writing.style.webkitTextStrokeColor;
    return writings.map((writing) => ({ element: writing.element, style: boldStyle(writing, colourFor(writing)) }));
  }
  const colour = look === 'hidden' ? CLEAR : FLOODS[look];
  const letters = writings.map(({ element }) => ({
    element,
    style: isSvgContent(element)
      ? svgPaint(element, colour)
      : { '-webkit-text-fill-color': colour, '-webkit-text-stroke-color': colour },
  }));
  const stencils = stencilsOf(writings.map(({ element }) => element));
  return [...letters, ...stencils.map((element) => ({ element, style: NO_BACKGROUND }))];
}

function colourOf({ element, style }: Writing): string {
  return isSvgContent(element) ? style.fill : style.webkitTextFillColor;
}

/** Opaque, since thickened letters overlap. The run's alpha is applied afterwards. */
function boldStyle(writing: Writing, colour: string): Declarations {
  const opaque = colour.startsWith('url') ? colour : `rgb(from ${colour} r g b / 1)`;
  if (isSvgContent(writing.element)) return { fill: opaque, stroke: opaque, 'stroke-width': BOLD_STROKE };
  const ink = isStencilled(writing) ? CLEAR : opaque;
  return { '-webkit-text-fill-color': ink, '-webkit-text-stroke-color': ink, '-webkit-text-stroke-width': BOLD_STROKE };
}

function isStencilled(writing: Writing): boolean {
  return alphaOf(colourOf(writing)) === 0 && stencilsOf([writing.element]).length > 0;
}

export function runOf(writing: Writing, view: Rect): TextRun {
  const { element, style, lines } = writing;
  const size = Number.parseFloat(style.fontSize) * element.currentCSSZoom;
  const side = Math.max(8, size);
  const cells = lines
    .map((line) => intersection(line, view))
    .filter((line) => areaOf(line) > 0)
    .flatMap((line) => {
      const columns = Math.ceil(line.width / side);
      const width = line.width / columns;
      return Array.from({ length: columns }, (_, column) => ({ ...line, x: line.x + column * width, width }));
    });
  const alpha = isStencilled(writing)
    ? 1
    : alphaOf(colourOf(writing)) * (isSvgContent(element) ? Number(style.fillOpacity) : 1);
  return {
    name: shortSelector(element),
    cells,
    alpha,
    isOutlined: Number.parseFloat(style.webkitTextStrokeWidth) > 0,
    isLarge: size >= 24 || (size >= 18.66 && Number(style.fontWeight) >= 700),
  };
}

/** Text that an ellipsis or a clamp drops is never painted, so only the layout knows of it. */
export function truncationOf({ element, style }: Writing, subject: Element): Cause | undefined {
  if (element.matches(FIELDS)) {
    const overflows =
      element.scrollWidth > element.clientWidth + 1 ||
      element.scrollHeight > element.clientHeight + Number.parseFloat(style.fontSize) / 2;
    return overflows ? blame('truncated', element, 'its value does not fit in') : undefined;
  }
  const glyphs = ownTextOf(element).flatMap((text) => glyphRectsOf(text, style));
  for (const box of [element, ...containersOf(element).containers]) {
    const clip = overflowClipOf(box);
    if (!clip) continue;
    const { textOverflow, webkitLineClamp } = getComputedStyle(box);
    const isCut = glyphs.some((rect) => !encloses(inflate(clip, 1), rect));
    if (textOverflow !== 'clip' && losesTextToEllipsis(box, glyphs))
      return blame('truncated', box, 'truncated by', `text-overflow: ${textOverflow}`);
    if (isCut && webkitLineClamp !== 'none')
      return blame('truncated', box, 'truncated by', `line-clamp: ${webkitLineClamp}`);
    if (isCut && lineageOf(box).includes(subject)) return { ...clipCause(box), kind: 'truncated' };
  }
  return undefined;
}

/** Chromium lists a shortened line twice: whole, and as far as it is drawn. */
function losesTextToEllipsis(box: Element, glyphs: Rect[]): boolean {
  const isRepeat = (rect: Rect, index: number): boolean => {
    const whole = glyphs[index - 1];
    return whole !== undefined && rect.width < whole.width && encloses(inflate(whole, 0.1), rect);
  };
  const { x, width } = boxOf(box);
  return glyphs.some((rect, index) => isRepeat(rect, index) || rect.x < x - 1 || rect.x + rect.width > x + width + 1);
}
