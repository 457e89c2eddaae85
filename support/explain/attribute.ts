import { stepBetween } from '../image/compare.js';
import { CHANGED, DiffPicture, MOVED } from '../image/diff-picture.js';
import { type Rect, union } from '../image/geometry.js';
import { type Pixels, wordsOf } from '../image/png.js';
import { isResized } from './blame.js';
import type { Change } from './changes.js';
import type { Claim, Owner, Scene } from './scene.js';
import { Strata } from './strata.js';
import type { LayoutNode } from './tree.js';

export interface Comparison {
  before: Pixels;
  after: Pixels;
  ignoredStep: number;
}

export interface Attribution {
  picture: DiffPicture;
  pixels: Map<Change, number>;
  /** Pixels that no change accounts for, by the node that paints there. */
  strays: Map<LayoutNode | undefined, { pixels: number; rect: Rect }>;
}

/** A stretch of a row with one owner and one answer, which lies wholly in or out of each image. */
interface Span {
  from: number;
  to: number;
  owner?: Owner;
  repainted?: Claim;
  disturbed?: Claim;
}

/** Gives each differing pixel to one change, or to none. `resizer` gets those that only one image has. */
export function attribute(images: Comparison, scene: Scene, resizer: Change | undefined): Attribution {
  const { before, after } = images;
  const picture = new DiffPicture(before, after);
  const result: Attribution = { picture, pixels: new Map(), strays: new Map() };
  const spansAt = spanFinder(scene, picture.width, Math.min(before.width, after.width));
  const markSpan = spanMarker(images, picture);

  function credit(change: Change | undefined, owner: Owner | undefined, pixels: number, run: Rect): void {
    if (pixels === 0) return;
    if (change) result.pixels.set(change, (result.pixels.get(change) ?? 0) + pixels);
    else {
      const known = result.strays.get(owner?.node);
      result.strays.set(owner?.node, { pixels: (known?.pixels ?? 0) + pixels, rect: union(known?.rect ?? run, run) });
    }
  }

  for (let y = 0; y < picture.height; y++) {
    if (picture.isSameRow(y)) continue;
    for (const span of spansAt(y)) {
      const isInOld = y < before.height && span.from < before.width;
      const isInNew = y < after.height && span.from < after.width;
      if (!isInOld && !isInNew) continue;
      const { change, mark } = verdictOn(span, isInOld && isInNew ? undefined : resizer);
      const { moved, other, run } = markSpan(span, y, mark, isInOld, isInNew);
      credit(span.owner?.mover ?? change ?? resizer, span.owner, moved, run);
      credit(change, span.owner, other, run);
    }
  }
  return result;
}

function spanFinder(
  { owners, repainted, disturbed }: Scene,
  width: number,
  sharedWidth: number,
): (y: number) => Span[] {
  const layers = [owners, repainted, disturbed].map(
    (items) =>
      new Strata(
        items.map(({ rect }) => rect),
        width,
      ),
  );
  let spans: Span[] = [];
  return (y) => {
    if (layers.every((layer) => layer.isUnchangedAt(y))) return spans;
    const [first, second, third] = layers.map((layer) => layer.row(y)) as [Int32Array, Int32Array, Int32Array];
    spans = [];
    for (let from = 0, to = 1; from < width; from = to++) {
      const [a, b, c] = [first[from] as number, second[from] as number, third[from] as number];
      while (to !== sharedWidth && to < width && first[to] === a && second[to] === b && third[to] === c) to++;
      spans.push({ from, to, owner: owners[a], repainted: repainted[b], disturbed: disturbed[c] });
    }
    return spans;
  };
}

type SpanMarker = (
  span: Span,
  y: number,
  mark: number,
  isInOld: boolean,
  isInNew: boolean,
) => { moved: number; other: number; run: Rect };

/** A pixel has merely moved when the golden has its colour at the place that its owner came from. */
function spanMarker({ before, after, ignoredStep }: Comparison, { marks, width }: DiffPicture): SpanMarker {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  return ({ from, to, owner }, y, mark, isInOld, isInNew) => {
    const dx = owner?.dx ?? 0;
    const dy = owner?.dy ?? 0;
    const mayHaveMoved = isInNew && (dx !== 0 || dy !== 0) && y - dy >= 0 && y - dy < before.height;
    const source = (y - dy) * before.width - dx;
    let [moved, other, first, last] = [0, 0, to, from];
    for (let x = from; x < to; x++) {
      const pixel = isInNew ? (now[y * after.width + x] as number) : 0;
      if (isInOld && isInNew) {
        const was = old[y * before.width + x] as number;
        if (pixel === was || (ignoredStep > 0 && stepBetween(pixel, was) <= ignoredStep)) continue;
      }
      if (x < first) first = x;
      last = x;
      const isMoved = mayHaveMoved && x >= dx && x - dx < before.width && pixel === old[source + x];
      marks[y * width + x] = isMoved ? MOVED : mark;
      if (isMoved) moved++;
      else other++;
    }
    return { moved, other, run: { x: first, y, width: last + 1 - first, height: 1 } };
  };
}

/** Who answers for a pixel that did not simply move, and how to draw it. */
function verdictOn({ owner, repainted, disturbed }: Span, resizer?: Change): { change?: Change; mark: number } {
  const holdsOwner = ({ node }: Claim): boolean =>
    owner !== undefined && node.index <= owner.node.index && owner.node.index < node.end;
  // What lies behind a sealed picture, or merely carries it along, says nothing of what is in it.
  const isSealed = owner?.isSealed === true;

  const isFloored = disturbed?.change && (owner?.floor ?? -1) > (repainted?.node.index ?? -1);
  const isCovered = repainted?.isBehind && (isFloored || (isSealed && owner?.node.state === 'blind'));
  if (repainted && !isCovered) return { change: repainted.change, mark: CHANGED };
  if (disturbed?.change && !(isSealed && holdsOwner(disturbed) && !resizer)) {
    const { change, node } = disturbed;
    return { change, mark: change.node === node && isResized(node) ? CHANGED : MOVED };
  }
  return { change: resizer, mark: resizer ? MOVED : CHANGED };
}
