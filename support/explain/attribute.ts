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

/** Gives each differing pixel to one change, or to none. `resizer` gets those that only one image has. */
export function attribute(comparison: Comparison, scene: Scene, resizer: Change | undefined): Attribution {
  const { before, after, ignoredStep } = comparison;
  const picture = new DiffPicture(before, after);
  const result: Attribution = { picture, pixels: new Map(), strays: new Map() };
  const strata = (items: { rect: Rect }[]): Strata =>
    new Strata(
      items.map(({ rect }) => rect),
      picture.width,
    );
  const layers = {
    owners: strata(scene.owners),
    repainted: strata(scene.repainted),
    disturbed: strata(scene.disturbed),
  };
  const [old, now] = [wordsOf(before), wordsOf(after)];

  function credit(change: Change | undefined, owner: Owner | undefined, pixels: number, run: Rect): void {
    if (pixels === 0) return;
    if (change) result.pixels.set(change, (result.pixels.get(change) ?? 0) + pixels);
    else {
      const known = result.strays.get(owner?.node);
      result.strays.set(owner?.node, { pixels: (known?.pixels ?? 0) + pixels, rect: union(known?.rect ?? run, run) });
    }
  }

  /** Pixels `from` to `to` of a row have one owner and one claim, and lie wholly in or out of each image. */
  function judgeRun(y: number, from: number, to: number, owner?: Owner, repainted?: Claim, disturbed?: Claim): void {
    const [isInOld, isInNew] = [y < before.height && from < before.width, y < after.height && from < after.width];
    if (!isInOld && !isInNew) return;
    const isShared = isInOld && isInNew;
    const [change, mark] = verdictOn(owner, repainted, disturbed, isShared ? undefined : resizer);
    const { dx = 0, dy = 0 } = isInNew && owner ? owner : {};
    const mayHaveMoved = (dx !== 0 || dy !== 0) && y - dy >= 0 && y - dy < before.height;
    const [oldRow, newRow, sourceRow, markRow] = [
      y * before.width,
      y * after.width,
      (y - dy) * before.width - dx,
      y * picture.width,
    ];
    let [moved, other, first, last] = [0, 0, to, from];
    for (let x = from; x < to; x++) {
      const pixel = now[newRow + x] as number;
      if (
        isShared &&
        (pixel === old[oldRow + x] || (ignoredStep > 0 && stepBetween(pixel, old[oldRow + x] as number) <= ignoredStep))
      )
        continue;
      if (x < first) first = x;
      last = x;
      const isMoved = mayHaveMoved && x >= dx && x - dx < before.width && pixel === old[sourceRow + x];
      picture.marks[markRow + x] = isMoved ? MOVED : mark;
      if (isMoved) moved++;
      else other++;
    }
    const run = { x: first, y, width: last + 1 - first, height: 1 };
    credit(owner?.mover ?? change ?? resizer, owner, moved, run);
    credit(change, owner, other, run);
  }

  const sharedWidth = Math.min(before.width, after.width);
  for (let y = 0; y < picture.height; y++) {
    if (picture.isSameRow(y)) continue;
    const [owners, repainted, disturbed] = [layers.owners.row(y), layers.repainted.row(y), layers.disturbed.row(y)];
    for (let from = 0, to = 1; from < picture.width; from = to++) {
      const [a, b, c] = [owners[from] as number, repainted[from] as number, disturbed[from] as number];
      while (to !== sharedWidth && owners[to] === a && repainted[to] === b && disturbed[to] === c) to++;
      judgeRun(y, from, to, scene.owners[a], scene.repainted[b], scene.disturbed[c]);
    }
  }
  return result;
}

/** Who answers for a pixel that did not simply move, and how to draw it. */
function verdictOn(
  owner?: Owner,
  repainted?: Claim,
  disturbed?: Claim,
  resizer?: Change,
): [Change | undefined, number] {
  const holdsOwner = ({ node }: Claim): boolean =>
    owner !== undefined && node.index <= owner.node.index && owner.node.index < node.end;
  // What lies behind a sealed picture, or merely carries it along, says nothing of what is in it.
  const isSealed = owner?.isSealed === true;
  const showsThrough = owner?.node.state !== 'blind';
  if (repainted && !(isSealed && !showsThrough && repainted.isBehind)) return [repainted.change, CHANGED];
  if (disturbed?.change && !(isSealed && holdsOwner(disturbed) && !resizer)) {
    return [disturbed.change, disturbed.change.node === disturbed.node && isResized(disturbed.node) ? CHANGED : MOVED];
  }
  return [resizer, resizer ? MOVED : CHANGED];
}
