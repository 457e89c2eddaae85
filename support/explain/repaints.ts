import { addTo } from '../host/maps.js';
import { areaOf } from '../image/geometry.js';
import { isResized } from './blame.js';
import type { Change } from './changes.js';
import { EVERYWHERE, hidesItsPixels, paints } from './ink.js';
import { affectsPaint, isInherited, reachesDescendants } from './properties.js';
import type { Scene, Spots, Versions } from './scene.js';
import { isPseudo, isText, type LayoutNode } from './tree.js';

/** Adds to the scene where each change shows in one view, in both versions. */
export function addRepaints(scene: Scene, old: Spots, now: Spots, { before, after, effects }: Versions): void {
  const covered = new Set<LayoutNode>();
  for (const { change, node, property, isGone } of effects) {
    const [earlier, later] = isGone ? [node, undefined] : [node.twin, node];
    const sides = [
      { spots: old, tree: before, own: earlier, boxes: scene.boxes.before },
      { spots: now, tree: after, own: later, boxes: scene.boxes.after },
    ];
    for (const { spots, tree, own, boxes } of sides) {
      const spot = spots.get(own);
      if (!own || !spot) continue;
      if (areaOf(spot.shown) > 0 && !covered.has(own))
        addTo(boxes, isPseudo(change.node) ? change.node : node, spot.shown);
      covered.add(own);
      const isDeep = property ? reachesDescendants(property) : change.kind !== 'font';
      const parts = isDeep
        ? tree.nodes.slice(own.index, own.end)
        : [own, ...own.children.filter((child) => isText(child) || isPseudo(child))];
      const drawn = parts.filter((part) => paints(part) || (part === own && property && !isInherited(property)));
      const isCanvas =
        /^(background|color-scheme)/.test(property ?? '') && (own === tree.root || own.parent === tree.root);
      const rects = isCanvas ? [EVERYWHERE] : drawn.flatMap((part) => spots.get(part)?.ink ?? []);
      for (const rect of [spot.ink, ...rects]) addTo(scene.reach, change, rect);
      if (!repaints(change, node, property) || (own === earlier && hasOnlyMoved(later, property))) continue;
      const isBehind = property !== undefined && !isDeep && !hidesItsPixels(node);
      for (const rect of rects) scene.repainted.push({ rect, node, change, isBehind });
    }
  }
}

function repaints({ kind }: Change, node: LayoutNode, property?: string): boolean {
  if (property) return affectsPaint(property) || isPseudo(node) || node.children.length === 0;
  return kind !== 'reordered' && !(kind === 'unexplained' && isResized(node));
}

/** Where a recoloured box used to be, what shows is that it moved. */
function hasOnlyMoved(node: LayoutNode | undefined, property: string | undefined): boolean {
  return /^(background-)?color$/.test(property ?? '') && node?.twin !== undefined && node.box.y !== node.twin.box.y;
}
