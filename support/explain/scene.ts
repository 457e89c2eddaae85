import { areaOf, intersection, type Rect } from '../image/geometry.js';
import { DIVIDER } from '../image/stack.js';
import type { View } from '../page/layout/format.js';
import { isNear, isResized } from './blame.js';
import type { Change, Effect } from './changes.js';
import { EVERYWHERE, hidesItsPixels, paints } from './ink.js';
import { type Spot, spotsIn, stripOf } from './placement.js';
import { addRepaints } from './repaints.js';
import { isPseudo, isText, type LayoutNode, type Tree } from './tree.js';

/** A node of the new version that paints here, and how far it has come. */
export interface Owner {
  rect: Rect;
  node: LayoutNode;
  dx: number;
  dy: number;
  floor: Spot['floor'];
  mover?: Change;
  /** Its pixels are not in the record, and it has kept its size and its place on the pixel grid. */
  isSealed: boolean;
}

/** Pixels that a change may have altered. */
export interface Claim {
  rect: Rect;
  node: LayoutNode;
  /** Absent for movement that no change accounts for. */
  change?: Change;
  /** It paints under the node's content. */
  isBehind?: boolean;
}

/** The two layouts laid over the images. Each list is in paint order. */
export interface Scene {
  owners: Owner[];
  repainted: Claim[];
  disturbed: Claim[];
  /** Where each changed node is. */
  boxes: { before: Map<LayoutNode, Rect[]>; after: Map<LayoutNode, Rect[]> };
  /** All that each change could have touched. */
  reach: Map<Change, Rect[]>;
}

export type Spots = Map<LayoutNode | undefined, Spot>;
export interface Versions {
  before: Tree;
  after: Tree;
  effects: Effect[];
  blame: (Change | undefined)[];
}

export function sceneOf(versions: Versions): Scene {
  const { before, after, blame } = versions;
  const scene: Scene = {
    owners: [],
    repainted: [],
    disturbed: [],
    boxes: { before: new Map(), after: new Map() },
    reach: new Map(),
  };
  for (let at = 0; at < Math.max(before.views.length, after.views.length); at++) {
    const [earlier, later] = [before.views[at], after.views[at]];
    const old: Spots = earlier ? spotsIn(before, earlier) : new Map();
    const now: Spots = later ? spotsIn(after, later) : new Map();
    addMovement(scene, old, now, blame);
    addRepaints(scene, old, now, versions);
    if (at > 0) addStrips(scene, versions, earlier, later);
  }
  const largestFirst = (a: Claim, b: Claim): number => areaOf(b.rect) - areaOf(a.rect);
  scene.repainted.sort(largestFirst);
  scene.disturbed.sort(largestFirst);
  return scene;
}

function addMovement(scene: Scene, old: Spots, now: Spots, blame: Versions['blame']): void {
  for (const spot of [...now.values()].sort((a, b) => a.layer - b.layer)) {
    const { node, exact, shown, ink, floor } = spot;
    const was = old.get(node.twin);
    const [dx, dy] = [exact.x - (was ?? spot).exact.x, exact.y - (was ?? spot).exact.y];
    const change = blame[node.index];
    const isStill = was !== undefined && isNear(dx, 0) && isNear(dy, 0);
    const isPainting = paints(node) || (node.twin !== undefined && paints(node.twin));
    if (isPainting && !isPseudo(node)) {
      const isOnGrid =
        was !== undefined && !isResized(node) && isNear(dx, Math.round(dx)) && isNear(dy, Math.round(dy));
      // A scaled picture is sampled a little differently in another place, so there its digest is the better witness.
      const isSealed = isOnGrid && hidesItsPixels(node) && (node.tag !== 'img' || node.state === 'blind' || isStill);
      scene.owners.push({ rect: shown, node, dx: Math.round(dx), dy: Math.round(dy), floor, mover: change, isSealed });
    }

    const clips = !isText(node) && node.look.values['overflow-y'] !== 'visible' && node.state === '';
    if (!node.twin || !(isPainting || clips) || (isStill && !isResized(node) && !mayReflow(node))) continue;
    const rects = was && isStill && isPlainBox(node) ? edgesOf(was, spot) : [ink, was?.ink ?? ink];
    for (const rect of rects) scene.disturbed.push({ rect, node, change });
  }
  for (const { node, ink } of old.values()) {
    const { twin } = node;
    if (twin && !now.has(twin) && paints(node))
      scene.disturbed.push({ rect: ink, node: twin, change: blame[twin.index] });
  }
}

/** Lines can break anew, and a pseudo-element can move, inside a box that has stayed as it was. */
function mayReflow(node: LayoutNode): boolean {
  const { parent } = node;
  if (!parent || !(isText(node) || isPseudo(node) || node.look.values.display === 'inline')) return false;
  const neighbours = parent.children.length <= 100 ? parent.children : [];
  return isResized(parent) || parent.children.length !== parent.twin?.children.length || neighbours.some(isResized);
}

function isPlainBox(node: LayoutNode): boolean {
  const { display, 'background-image': image } = node.look.values;
  return node.children.length > 0 && image === 'none' && display !== 'inline' && !node.content && node.tag !== 'svg';
}

/** A plain box that grows in place changes only along the edges that move. */
function edgesOf(was: Spot, is: Spot): Rect[] {
  const { values } = is.node.look;
  const corner = ['border-bottom-right-radius', 'border-top-left-radius', 'border-right-width', 'border-bottom-width'];
  if (corner.some((name) => !/^[\d.]{1,2}(\.\d+)?px$/.test(values[name] ?? ''))) return [was.ink, is.ink];
  const margin =
    3 * Math.max(...corner.map((name) => Number.parseFloat(values[name] ?? ''))) + is.ink.width - is.shown.width + 2;
  const right = Math.floor(is.exact.x + Math.min(was.exact.width, is.exact.width) - margin);
  const bottom = Math.floor(is.exact.y + Math.min(was.exact.height, is.exact.height) - margin);
  const edges = [
    ...(isNear(was.exact.width, is.exact.width) ? [] : [{ ...EVERYWHERE, x: right }]),
    ...(isNear(was.exact.height, is.exact.height) ? [] : [{ ...EVERYWHERE, y: bottom }]),
  ];
  return edges.flatMap((edge) => [intersection(edge, was.ink), intersection(edge, is.ink)]);
}

/** A strip of scrolled content that has moved, come or gone did so because its box or the page was resized. */
function addStrips(scene: Scene, { before, after, blame }: Versions, earlier?: View, later?: View): void {
  if (JSON.stringify([earlier?.imageTop, earlier?.area]) === JSON.stringify([later?.imageTop, later?.area])) {
    const offsets = (view?: View): string => `${view?.scrolled.map(({ left, top }) => [left, top])}`;
    if (offsets(earlier) === offsets(later)) return;
  }
  const index = (view?: View): number => view?.scrolled.at(-1)?.node ?? -1;
  const node = after.nodes[index(later)] ?? before.nodes[index(earlier)]?.twin ?? after.root;
  const strips = [earlier && stripOf(earlier, before.scale), later && stripOf(later, after.scale)];
  for (const { y, width, height } of strips.flatMap((strip) => strip ?? [])) {
    const rect = { x: 0, y: y - DIVIDER.rows, width, height: height + DIVIDER.rows };
    scene.disturbed.push({ rect, node: after.root, change: blame[node.index] ?? blame[0] });
  }
}
