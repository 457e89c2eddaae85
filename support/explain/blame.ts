import type { Point } from '../image/geometry.js';
import type { Change, Effect, Structure } from './changes.js';
import { affectsLayout } from './properties.js';
import { isPseudo, isText, type LayoutNode, type Tree } from './tree.js';

/** Boxes are recorded to a hundredth of a pixel, and errors add up along a line of ancestors. */
export const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.012;

export function shiftOf({ box, twin }: LayoutNode): Point {
  return { x: box.x - (twin?.box.x ?? box.x), y: box.y - (twin?.box.y ?? box.y) };
}

export function isResized({ box, twin }: LayoutNode): boolean {
  return twin !== undefined && !(isNear(box.width, twin.box.width) && isNear(box.height, twin.box.height));
}

function moveAlike(a: LayoutNode, b: LayoutNode | undefined): boolean {
  if (!b?.twin) return false;
  const [first, second] = [shiftOf(a), shiftOf(b)];
  return isNear(first.x, second.x) && isNear(first.y, second.y);
}

/** For each node of the new version, the change most likely to have moved or resized it. */
export function blameForMovement(after: Tree, effects: Effect[], { byParent }: Structure): (Change | undefined)[] {
  const own = new Map<LayoutNode | undefined, Change>();
  for (const { change, node, property, isGone } of effects) {
    if (isGone || change.kind === 'unexplained' || own.has(node)) continue;
    if (property ? affectsLayout(property) : !node.twin || isResized(node) || change.kind === 'reordered')
      own.set(node, change);
  }

  // `pushing` is a change whose effect reaches the node's own edges. `within` is any change inside it.
  const pushing: (Change | undefined)[] = new Array(after.nodes.length);
  const within: (Change | undefined)[] = new Array(after.nodes.length);
  const pushes = (node: LayoutNode): boolean => own.has(node) || isResized(node);
  for (const node of after.nodes.toReversed()) {
    const direct = own.get(node) ?? byParent.get(node)?.[0];
    const pusher = node.children.find((child) => pushing[child.index] && pushes(child));
    const shifted = node.children.find((child) => pushing[child.index] && !moveAlike(child, node));
    pushing[node.index] = direct ?? pushing[(pusher ?? shifted)?.index ?? -1];
    within[node.index] = pushing[node.index] ?? within[node.children.find((child) => within[child.index])?.index ?? -1];
  }

  const blame: (Change | undefined)[] = new Array(after.nodes.length);
  blame[0] = within[0];
  for (const parent of after.nodes) {
    const outer = blame[parent.index];
    let previous: LayoutNode | undefined;
    let earlier: Change | undefined;
    for (const node of parent.children) {
      const keptSize = !isResized(node) && node.twin !== undefined;
      const keptWidth = isNear(node.box.width, node.twin?.box.width ?? 0);
      if (isPseudo(node) || (keptSize && moveAlike(node, parent))) blame[node.index] = outer ?? within[parent.index];
      else if (keptSize && previous && !isResized(previous) && moveAlike(node, previous))
        blame[node.index] = blame[previous.index];
      blame[node.index] ??=
        own.get(node) ??
        (!keptSize && (keptWidth || !isResized(parent) || isText(node)) ? pushing[node.index] : undefined) ??
        earlier ??
        pushing[parent.index] ??
        within[node.index] ??
        outer ??
        within[parent.index];
      if (pushes(node)) earlier = pushing[node.index] ?? earlier;
      if (!isPseudo(node)) previous = node;
    }
  }
  return blame;
}
