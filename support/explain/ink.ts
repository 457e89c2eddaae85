import { cached } from '../host/maps.js';
import { areaOf, type Rect, union } from '../image/geometry.js';
import { isPseudo, isText, type LayoutNode, type Look } from './tree.js';

export const EVERYWHERE: Rect = { x: 0, y: 0, width: 2 ** 24, height: 2 ** 24 };

/** To whole pixels, outwards. */
export function grown({ x, y, width, height }: Rect, by: number): Rect {
  const [left, top] = [Math.floor(x - by), Math.floor(y - by)];
  return { x: left, y: top, width: Math.ceil(x + width + by) - left, height: Math.ceil(y + height + by) - top };
}

const lengthsIn = (value = ''): number[] => [...value.matchAll(/[\d.]+(?=px)/g)].map(Number);
const sum = (lengths: number[]): number => lengths.reduce((total, length) => total + length, 0);

const SPILLING = ['box-shadow', 'outline-width', 'outline-offset', 'filter', 'stroke-width', 'border-top-width'];
const reaches = new WeakMap<Look, { fontSize: number; textSpill: number; spill: number }>();

/** All that the node may paint, generously. */
export function inkOf(node: LayoutNode): Rect {
  const { values } = node.look;
  const { fontSize, textSpill, spill } = cached(reaches, node.look, () => ({
    fontSize: lengthsIn(values['font-size'])[0] ?? 16,
    textSpill: 2 * sum(lengthsIn(values['text-shadow'])),
    spill: 1.5 * sum(SPILLING.flatMap((name) => lengthsIn(values[name]))),
  }));
  if (isText(node)) return grown(node.box, fontSize / 4 + textSpill);
  if (areaOf(node.box) === 0 && !isPseudo(node) && !values.stroke) return node.box;
  if (node.tag === '::backdrop') return EVERYWHERE;
  if (isPseudo(node)) {
    // Only its host's box is known.
    const offsets = ['top', 'right', 'bottom', 'left'].map((side) =>
      Math.min(0, Number.parseFloat(values[side] ?? '') || 0),
    );
    return grown(node.box, spill + fontSize * (node.tag === '::marker' ? 3 : 1) - Math.min(...offsets));
  }
  const box = grown(node.box, spill + (node.content ? 2 : 0));
  return values.display === 'list-item'
    ? union(box, { ...box, x: box.x - 3 * fontSize, width: box.width + 6 * fontSize })
    : box;
}

const CLEAR = /^rgba\(.*, 0\)$/;
const DRAWS_ITSELF = /^(img|svg|canvas|iframe|input|textarea|select|button|summary|progress|meter|hr)$/;

/** False for a box that only holds others, and could move with no pixel changing. */
export function paints(node: LayoutNode): boolean {
  const { values } = node.look;
  if (node.state === 'cut' || node.state === 'masked' || values.visibility === 'hidden') return false;
  return (
    Boolean(node.content) ||
    node.state === 'blind' ||
    isPseudo(node) ||
    DRAWS_ITSELF.test(node.tag) ||
    !CLEAR.test(values['background-color'] ?? '') ||
    ['background-image', 'box-shadow', 'outline-style'].some((name) => values[name] !== 'none') ||
    ['top', 'right', 'bottom', 'left'].some((side) => values[`border-${side}-width`] !== '0px') ||
    (values.display === 'list-item' && values['list-style-type'] !== 'none') ||
    Boolean(values['backdrop-filter'] || values['column-rule-style'])
  );
}

export function hidesItsPixels(node: LayoutNode): boolean {
  return (
    node.state === 'blind' ||
    node.tag === 'img' ||
    (!isText(node) && /url\(/.test(node.look.values['background-image'] ?? ''))
  );
}
