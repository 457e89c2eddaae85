import { intersection, overlaps, type Rect } from '../image/geometry.js';
import type { View } from '../page/layout/format.js';
import { grown, inkOf } from './ink.js';
import { isText, type LayoutNode, type Tree } from './tree.js';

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
  /** The index of the nearest node, itself or an ancestor, with an opaque background. */
  floor: number;
}

interface Frame {
  left: number;
  top: number;
  clip: Rect;
  /** The clip of the containing block, which is all that holds an absolutely positioned box. */
  outerClip: Rect;
  /** The nearest box that this view has scrolled, and how far. */
  scroller?: { node: LayoutNode; left: number; top: number };
  layer: number;
  floor: number;
}

export function stripOf({ imageTop, area }: View, scale: number): Rect {
  return { x: 0, y: imageTop, width: Math.round(area.width * scale), height: Math.round(area.height * scale) };
}

/** The nodes that a view shows, in tree order. */
export function spotsIn({ root, scale }: Tree, view: View): Map<LayoutNode, Spot> {
  const strip = stripOf(view, scale);
  const spots = new Map<LayoutNode, Spot>();
  const start: Frame = { left: view.area.x, top: view.area.y, clip: strip, outerClip: strip, layer: 0, floor: -1 };
  for (const pending: [LayoutNode, Frame][] = [[root, start]]; pending.length > 0; ) {
    const [node, outer] = pending.pop() as [LayoutNode, Frame];
    const frame = outer.scroller && !isText(node) ? heldBack(node, outer, outer.scroller) : outer;
    const inImage = ({ x, y, width, height }: Rect): Rect => ({
      x: (x - frame.left) * scale,
      y: (y - frame.top) * scale + view.imageTop,
      width: width * scale,
      height: height * scale,
    });
    if (node.state === 'masked' && !node.twin) continue;
    const isFar = (): boolean => !overlaps(grown(inImage(node.extent), 50), strip);
    if (view.scrolled.length > 0 && !node.holdsSticky && isFar()) continue;
    const { position = 'static', 'z-index': zIndex, 'overflow-y': overflow } = isText(node) ? {} : node.look.values;
    const clip = position === 'fixed' ? strip : position === 'absolute' ? frame.outerClip : frame.clip;
    const layer = frame.layer >= 1 || position === 'static' ? frame.layer : Number(zIndex) || 0.5;
    const floor = !isText(node) && node.look.values['background-color']?.startsWith('rgb(') ? node.index : frame.floor;
    const exact = inImage(node.box);
    const shown = intersection(grown(exact, 0), clip);
    spots.set(node, { node, exact, shown, ink: intersection(grown(inImage(inkOf(node)), 1), clip), layer, floor });

    const isPage = node === root || (node.parent === root && node.tag === 'body');
    const innerClip = overflow && overflow !== 'visible' && !isPage ? shown : clip;
    const scrolled = view.scrolled.find((scroller) => scroller.node === node.index);
    const inner: Frame = {
      left: frame.left + (scrolled?.left ?? 0),
      top: frame.top + (scrolled?.top ?? 0),
      clip: innerClip,
      scroller: scrolled ? { ...scrolled, node } : frame.scroller,
      outerClip: position === 'static' ? frame.outerClip : innerClip,
      layer,
      floor,
    };
    for (const child of node.children.toReversed()) pending.push([child, inner]);
  }
  return spots;
}

/** A sticky box scrolls only as far as its offset, for as long as its parent has room for it. */
function heldBack({ box, parent, look }: LayoutNode, frame: Frame, scroller: NonNullable<Frame['scroller']>): Frame {
  if (look.values.position !== 'sticky') return frame;
  const lag = (side: 'left' | 'top', at: 'x' | 'y', size: 'width' | 'height'): number => {
    const past = scroller.node.box[at] + Number.parseFloat(look.values[side] ?? '') - (box[at] - scroller[side]);
    const isConfined = parent && parent !== scroller.node && !look.values.display?.startsWith('table-');
    const room = isConfined ? parent.box[at] + parent.box[size] - box[at] - box[size] : past;
    return Math.max(0, Math.min(past, room)) || 0;
  };
  return { ...frame, left: frame.left - lag('left', 'x', 'width'), top: frame.top - lag('top', 'y', 'height') };
}
