import { addTo } from '../host/maps.js';
import type { Cause } from '../runs/record.js';
import type { Edit } from './edits.js';
import { inPlace } from './match.js';
import { isOpen, isPseudo, isText, type LayoutNode, type Tree } from './tree.js';

/** One thing that is different about one node, and that no other difference accounts for. */
export interface Change {
  kind: Cause['kind'];
  /** In the new version, unless it was removed. */
  node: LayoutNode;
  property?: string;
  before?: string;
  after?: string;
  edit?: Edit;
  note?: string;
}

/** A node that shows a change: the changed node itself, or one that inherits or derives from it. */
export interface Effect {
  change: Change;
  node: LayoutNode;
  /** Absent when it is not a style that shows it. */
  property?: string;
  /** The node is in the golden only. */
  isGone?: boolean;
}

export interface Structure {
  effects: Effect[];
  /** The insertions, removals and reorders among each node's children. */
  byParent: Map<LayoutNode, Change[]>;
}

/** Everything but styles: nodes that came, went or changed places, and text and pictures that differ. */
export function structuralChanges(before: Tree, after: Tree): Structure {
  const structure: Structure = { effects: [], byParent: new Map() };
  for (const node of after.nodes) {
    const { twin } = node;
    if (!twin || !isOpen(node) || !isOpen(twin)) continue;
    const content = isText(node) ? undefined : contentChange(node, twin);
    if (content) structure.effects.push({ change: content, node });
    if (node.children.length + twin.children.length === 0) continue;

    const effects = childChanges(node, twin, before, after);
    const ofElement = effects.find((effect) => !isText(effect.node))?.change;
    // An element that comes or goes in mid-sentence splits or joins the runs of text around it.
    const splitter = ofElement && ownText(node) === ownText(twin) ? ofElement : undefined;
    for (const effect of effects) {
      if (!effect.node.twin || effect.change.kind === 'reordered')
        addTo(structure.byParent, node, splitter ?? effect.change);
      structure.effects.push(splitter && isText(effect.node) ? { ...effect, change: splitter } : effect);
    }
  }
  return structure;
}

function childChanges(node: LayoutNode, twin: LayoutNode, before: Tree, after: Tree): Effect[] {
  const kept = new Set(inPlace(node.children));
  const changeOf = (child: LayoutNode): Change | undefined => {
    if (isPseudo(child)) return undefined;
    if (!child.twin) return arrival(child, after);
    const text = isText(child) ? contentChange(child, child.twin) : undefined;
    return text ?? (!kept.has(child) && child.twin.parent?.twin ? { kind: 'reordered', node: child } : undefined);
  };
  return [
    ...node.children.flatMap((child) => changeOf(child) ?? []).map((change) => ({ change, node: change.node })),
    ...twin.children
      .filter((child) => !child.twin && !isPseudo(child))
      .map((child) => ({ change: departure(child, before), node: child, isGone: true })),
  ];
}

function ownText({ children }: LayoutNode): string {
  return children
    .filter(isText)
    .map(({ content }) => content)
    .join('')
    .replaceAll(' ', '');
}

function arrival(node: LayoutNode, tree: Tree): Change {
  return {
    kind: isText(node) ? 'text' : 'added',
    node,
    before: isText(node) ? '' : undefined,
    after: wordsIn(node, tree),
  };
}

function departure(node: LayoutNode, tree: Tree): Change {
  return {
    kind: isText(node) ? 'text' : 'removed',
    node,
    before: wordsIn(node, tree),
    after: isText(node) ? '' : undefined,
  };
}

function wordsIn(node: LayoutNode, { nodes }: Tree): string | undefined {
  const texts = nodes.slice(node.index, Math.min(node.end, node.index + 50)).filter(isText);
  return texts.map(({ content }) => content).join(' ') || undefined;
}

const SHOWS_TEXT = /^(#text|input|textarea|select|progress|meter)$/;

function contentChange(node: LayoutNode, twin: LayoutNode): Change | undefined {
  if (node.content === twin.content || node.look.values.visibility !== twin.look.values.visibility) return undefined;
  if (node.tag === 'canvas') return { kind: 'unexplained', node, note: 'its drawing changed' };
  const digestIn = ({ content }: LayoutNode): string | undefined => /\(\d+x\d+, \w+\)$/.exec(content)?.[0];
  if (node.tag === 'img' && digestIn(node) && digestIn(node) === digestIn(twin)) return undefined;
  return { kind: SHOWS_TEXT.test(node.tag) ? 'text' : 'image', node, before: twin.content, after: node.content };
}

export const REPLACED_IMAGE = 'the same address now gives other pixels';

/** A background image that was replaced at its address, on each box that shows it in both versions. */
export function backgroundChanges({ backgrounds: before = {} }: Tree, { backgrounds = {}, nodes }: Tree): Effect[] {
  const replaced = Object.keys(backgrounds).filter((url) => url in before && before[url] !== backgrounds[url]);
  const showsOne = ({ look }: LayoutNode): boolean =>
    replaced.some((url) => look.values['background-image']?.includes(`url("${url}")`));
  return nodes
    .filter((node) => node.twin && !isText(node) && showsOne(node) && showsOne(node.twin))
    .map((node) => ({ node, property: 'background-image', change: { kind: 'image', node, note: REPLACED_IMAGE } }));
}

/** A face that loads in one version only, or measures differently, on the text that asks for it in both. */
export function fontChanges(before: Tree, after: Tree): Effect[] {
  const faces = new Set([...Object.keys(before.fonts), ...Object.keys(after.fonts)]);
  const familyOf = (face: string): string => face.slice(0, face.lastIndexOf('/'));
  const has = ({ fonts }: Tree, family: string): boolean =>
    Object.keys(fonts).some((face) => familyOf(face) === family);
  const isChanged = (face: string): boolean =>
    face in before.fonts && face in after.fonts
      ? before.fonts[face] !== after.fonts[face]
      : has(before, familyOf(face)) !== has(after, familyOf(face));
  return [...new Set([...faces].filter(isChanged).map(familyOf))].flatMap((family) => {
    const asksForIt = ({ look }: LayoutNode): boolean =>
      (look.values['font-family'] ?? '')
        .split(', ')
        .some((name) => name.replaceAll('"', '').toLowerCase() === family.toLowerCase());
    const users = after.nodes.filter(
      (node) => (node.content || node.look.values.content) && node.twin && asksForIt(node) && asksForIt(node.twin),
    );
    if (!users[0]) return [];
    const [was, is] = [has(before, family), has(after, family)];
    const change: Change = {
      kind: 'font',
      node: users[0],
      property: family,
      before: was ? 'loaded' : 'not loaded',
      after: is ? (was ? 'other glyphs' : 'loaded') : 'not loaded',
    };
    return users.map((node) => ({ change, node }));
  });
}
