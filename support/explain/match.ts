import { cached, groupBy } from '../host/maps.js';
import { stemOf } from '../page/layout/names.js';
import { digestOf } from '../page/layout/scrub.js';
import { longestRising, uniquePairs } from './sequence.js';
import { isElement, type LayoutNode, type Tree } from './tree.js';

type Key = (node: LayoutNode) => string;

/** Sets the `twin` of every node that both versions have. */
export function matchTrees(before: Tree, after: Tree): void {
  const { whole, wording, strong, weak } = keysFor([before, after]);

  function matchFrom(first: LayoutNode, second: LayoutNode): void {
    pair(first, second);
    for (const pending = [second]; pending.length > 0; ) {
      const node = pending.pop() as LayoutNode;
      matchSiblings(free(node.twin?.children ?? []), free(node.children));
      for (const child of node.children) if (child.twin && child.children.length > 0) pending.push(child);
    }
  }

  function matchSiblings(earlier: LayoutNode[], later: LayoutNode[]): void {
    pairEnds(earlier, later, whole);
    if (later.every(({ twin }) => twin)) return;
    for (const key of strong) for (const [a, b] of uniquePairs(free(earlier), free(later), key)) pair(a, b);
    for (const [a, b] of gapsOf(earlier, later)) {
      if (a.length === b.length) pairEnds(a, b, ({ tag }) => tag);
      for (const key of weak) {
        pairEnds(free(a), free(b), key);
        pairInOrder(free(a), free(b), key);
      }
    }
    pairInOrder(free(earlier), free(later), whole);
  }

  matchFrom(before.root, after.root);
  // What is left may have moved to another parent, or into a new wrapper.
  const strays = ({ nodes }: Tree): LayoutNode[] => free(nodes).filter((node) => isElement(node) && wording(node));
  for (const [a, b] of uniquePairs(strays(before), strays(after), whole)) if (!a.twin && !b.twin) matchFrom(a, b);
}

function keysFor(trees: Tree[]): { whole: Key; wording: Key; strong: Key[]; weak: Key[] } {
  const stems = new Map<string, string>();
  const stem = (name: string): string => cached(stems, name, () => stemOf(name));
  const kind: Key = ({ tag, classes }) => `${tag}.${classes.map(stem).join('.')}`;
  const digests = new Map<LayoutNode, { whole: string; wording: string; shape: string }>();
  for (const node of trees.flatMap(({ nodes }) => nodes.toReversed())) {
    const inner = (part: 'whole' | 'wording' | 'shape'): string =>
      node.children.map((child) => digests.get(child)?.[part]).join('');
    const [own, words] = [kind(node), node.content + inner('wording')];
    digests.set(node, {
      whole: digestOf(`${own}#${node.id} ${node.content} ${inner('whole')}`),
      wording: words && digestOf(words),
      shape: digestOf(own + inner('shape')),
    });
  }
  const whole: Key = (node) => digests.get(node)?.whole ?? '';
  const wording: Key = (node) => digests.get(node)?.wording ?? '';
  const opening: Key = (node) => {
    const first = node.children.find(wording);
    return first ? kind(node) + wording(first) : '';
  };
  return {
    whole,
    wording,
    strong: [
      ({ tag, id }) => id && `${tag}#${id}`,
      whole,
      (node) => wording(node) && node.tag + wording(node),
      opening,
    ],
    weak: [
      whole,
      (node) => digests.get(node)?.shape ?? '',
      kind,
      ({ tag, classes }) => `${tag}.${stem(classes[0] ?? '')}`,
      ({ tag }) => tag,
    ],
  };
}

const free = (nodes: LayoutNode[]): LayoutNode[] => nodes.filter(({ twin }) => !twin);

function pair(a: LayoutNode, b: LayoutNode): void {
  a.twin = b;
  b.twin = a;
}

/** Pairs from the front, then from the back, for as long as the keys agree. */
function pairEnds(earlier: LayoutNode[], later: LayoutNode[], key: Key): void {
  for (const step of [1, -1]) {
    for (let at = Math.min(step, 0); ; at += step) {
      const [a, b] = [earlier.at(at), later.at(at)];
      if (!a || !b || a.twin || b.twin || key(a) !== key(b)) break;
      pair(a, b);
    }
  }
}

function pairInOrder(earlier: LayoutNode[], later: LayoutNode[], key: Key): void {
  const waiting = groupBy(earlier.toReversed(), key);
  for (const node of later) {
    const other = waiting.get(key(node))?.pop();
    if (other) pair(other, node);
  }
}

/** The unpaired nodes of both sides that lie between the same two neighbours. */
function gapsOf(earlier: LayoutNode[], later: LayoutNode[]): [LayoutNode[], LayoutNode[]][] {
  const anchors = new Set(inPlace(later).flatMap((node) => [node, node.twin]));
  const split = (nodes: LayoutNode[]): LayoutNode[][] => {
    const gaps: LayoutNode[][] = [[]];
    for (const node of nodes) {
      if (anchors.has(node)) gaps.push([]);
      else if (!node.twin) gaps.at(-1)?.push(node);
    }
    return gaps;
  };
  const laterGaps = split(later);
  return split(earlier)
    .map((gap, at): [LayoutNode[], LayoutNode[]] => [gap, laterGaps[at] ?? []])
    .filter(([a, b]) => a.length > 0 && b.length > 0);
}

/** The most siblings that have kept their parent and their order. */
export function inPlace(siblings: LayoutNode[]): LayoutNode[] {
  const kept = siblings.filter(({ twin, parent }) => twin && twin.parent === parent?.twin);
  return longestRising(kept, ({ twin }) => twin?.index ?? 0);
}
