import { areaOf, intersection, type Rect, union } from '../image/geometry.js';
import type { View } from '../page/layout/format.js';
import { isPseudo, isText, type LayoutNode, type Tree } from './tree.js';

/** Where one view of the image shows a node, in image pixels. */
export interface Spot {
  node: LayoutNode;
  /** Its box, neither clipped nor rounded. */
  exact: Rect;
  /** What shows of its box. */
  shown: Rect;
  /** What shows of all that it may paint, such as shadows, markers and the tails of letters. */
  ink: Rect;
  /** Higher is painted later. */
  layer: number;
}

interface Frame {
  left: number;
  top: number;
  clip: Rect;
  /** The clip of the containing block, which is all that holds an absolutely positioned box. */
  outerClip: Rect;
  layer: number;
}

export function stripOf({ imageTop, area }: View, scale: number): Rect {
  return { x: 0, y: imageTop, width: Math.round(area.width * scale), height: Math.round(area.height * scale) };
}

/** The nodes that a view shows, in tree order. */
export function spotsIn({ root, scale }: Tree, view: View): Map<LayoutNode, Spot> {
  const strip = stripOf(view, scale);
  const spots = new Map<LayoutNode, Spot>();
  const start: Frame = { left: view.area.x, top: view.area.y, clip: strip, outerClip: strip, layer: 0 };
  for (const pending: [LayoutNode, Frame][] = [[root, start]]; pending.length > 0; ) {
    const [node, frame] = pending.pop() as [LayoutNode, Frame];
    const inImage = ({ x, y, width, height }: Rect): Rect => ({
      x: (x - frame.left) * scale,
      y: (y - frame.top) * scale + view.imageTop,
      width: width * scale,
      height: height * scale,
    });
    if (node.state === 'masked' && !node.twin) continue;
    if (view.scrolled.length > 0 && areaOf(intersection(grown(inImage(node.extent), 50), strip)) === 0) continue;
    const { position = 'static', 'z-index': zIndex, 'overflow-y': overflow } = isText(node) ? {} : node.look.values;
    const clip = position === 'fixed' ? strip : position === 'absolute' ? frame.outerClip : frame.clip;
    const layer = frame.layer >= 1 || position === 'static' ? frame.layer : Number(zIndex) || 0.5;
    const exact = inImage(node.box);
    const shown = intersection(grown(exact, 0), clip);
    spots.set(node, { node, exact, shown, ink: intersection(grown(inImage(inkOf(node)), 1), clip), layer });

    const isPage = node === root || (node.parent === root && node.tag === 'body');
    const innerClip = overflow && overflow !== 'visible' && !isPage ? shown : clip;
    const scrolled = view.scrolled.find((scroller) => scroller.node === node.index);
    const inner: Frame = {
      left: frame.left + (scrolled?.left ?? 0),
      top: frame.top + (scrolled?.top ?? 0),
      clip: innerClip,
      outerClip: position === 'static' ? frame.outerClip : innerClip,
      layer,
    };
    for (const child of node.children.toReversed()) pending.push([child, inner]);
  }
  return spots;
}

/** To whole pixels, outwards. */
export function grown({ x, y, width, height }: Rect, by: number): Rect {
  const [left, top] = [Math.floor(x - by), Math.floor(y - by)];
  return { x: left, y: top, width: Math.ceil(x + width + by) - left, height: Math.ceil(y + height + by) - top };
}

const lengthsIn = (value = ''): number[] => [...value.matchAll(/[\d.]+(?=px)/g)].map(Number);
const sum = (lengths: number[]): number => lengths.reduce((total, length) => total + length, 0);

function inkOf(node: LayoutNode): Rect {
  const { values } = node.look;
  const fontSize = lengthsIn(values['font-size'])[0] ?? 16;
  if (isText(node)) return grown(node.box, fontSize / 4 + 2 * sum(lengthsIn(values['text-shadow'])));
  if (areaOf(node.box) === 0 && !isPseudo(node) && !values.stroke) return node.box;
  const spilling = ['box-shadow', 'outline-width', 'outline-offset', 'filter', 'stroke-width', 'border-top-width'];
  const spill = 1.5 * sum(spilling.flatMap((name) => lengthsIn(values[name])));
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
