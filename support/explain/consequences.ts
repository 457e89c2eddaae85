import { groupBy } from '../host/maps.js';
import { count } from '../host/text.js';
import type { Point } from '../image/geometry.js';
import { isResized, shiftOf } from './blame.js';
import type { Effect } from './changes.js';
import { isInherited } from './properties.js';
import { isElement, type LayoutNode, type Tree } from './tree.js';

const MOST_SHIFTS = 2;

export function describeShift({ x, y }: Point): string {
  const part = (distance: number, back: string, forth: string): string[] => {
    const rounded = Math.round(Math.abs(distance) * 10) / 10;
    return rounded === 0 ? [] : [`${distance < 0 ? back : forth} ${rounded}px`];
  };
  return [...part(y, 'up', 'down'), ...part(x, 'left', 'right')].join(' and ');
}

/** Sentences on the elements that only followed the changes. */
export function consequencesOf(after: Tree, effects: Effect[]): string[] {
  const changed = new Set(effects.filter(({ change, node }) => change.node === node).map(({ node }) => node));
  // That a box grows with what it holds goes without saying.
  const holders = new Set<LayoutNode>();
  for (const node of changed) {
    let step = node.parent && (after.nodes[node.parent.index] === node.parent ? node.parent : node.parent.twin);
    for (; step && !holders.has(step); step = step.parent) holders.add(step);
  }
  const isDrawn = ({ box }: LayoutNode): boolean => box.width > 0 && box.height > 0;
  const followers = after.nodes.filter((node) => isElement(node) && node.twin && isDrawn(node) && isDrawn(node.twin));
  const shifts = [
    ...groupBy(
      followers.filter((node) => !holders.has(node)),
      (node) => describeShift(shiftOf(node)),
    ),
  ]
    .filter(([shift, nodes]) => shift && nodes.some((node) => !changed.has(node)))
    .sort(([, a], [, b]) => b.length - a.length);
  const top = [...changed].reduce((least, { box }) => Math.min(least, box.y), Number.POSITIVE_INFINITY);
  const moved = shifts.slice(0, MOST_SHIFTS).map(([shift, nodes]) => {
    const where = nodes.every(({ box }) => box.y > top) ? ' below' : '';
    return `${count(nodes.length, 'element')}${where} moved ${shift}${changed.size > 0 ? ' as a result' : ''}`;
  });
  const scattered = shifts.slice(MOST_SHIFTS).flatMap(([, nodes]) => nodes).length;
  const resized = followers.filter((node) => isResized(node) && !changed.has(node) && !holders.has(node)).length;
  const inheriting = effects.filter(({ node, property = '' }) => isInherited(property) && !changed.has(node));
  const heirs = new Set(inheriting.map(({ node }) => node).filter(isElement)).size;
  const others = [
    scattered > 0 && `${count(scattered, 'element')} moved by other amounts`,
    resized > 0 && `${count(resized, 'element')} changed size`,
    heirs > 0 && `${count(heirs, 'element')} inherited the change`,
  ].filter(Boolean);
  return others.length > 0 ? [...moved, others.join(', ')] : moved;
}
