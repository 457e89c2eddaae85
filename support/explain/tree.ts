import { type Rect, union } from '../image/geometry.js';
import { type NodeState, type Rule, TEXT } from '../page/layout/format.js';
import type { Layout } from './layout.js';

export interface Look {
  values: Record<string, string>;
  rules: Rule[];
  /** For the properties that `values` lacks. */
  defaults: Record<string, string>;
}

export interface LayoutNode {
  index: number;
  /** The index after its last descendant. */
  end: number;
  parent?: LayoutNode;
  children: LayoutNode[];
  tag: string;
  id: string;
  classes: string[];
  nth: number;
  look: Look;
  /** In CSS pixels from the document's top left. */
  box: Rect;
  /** Around its own box and its descendants'. */
  extent: Rect;
  holdsSticky: boolean;
  content: string;
  state: NodeState;
  /** The same node in the other version, once the two are matched. */
  twin?: LayoutNode;
}

export interface Tree extends Pick<Layout, 'scale' | 'views' | 'fonts' | 'backgrounds' | 'failed' | 'rules'> {
  root: LayoutNode;
  /** In tree order. */
  nodes: LayoutNode[];
}

export function treeOf(layout: Layout, defaults: Look['defaults']): Tree {
  const looks: Look[] = [];
  for (const [base, own, rules] of layout.looks) {
    looks.push({
      defaults,
      values: { ...looks[base]?.values, ...own },
      rules: rules.flatMap((id) => layout.rules[id] ?? []),
    });
  }
  const path: LayoutNode[] = [];
  const nodes = layout.nodes.map(
    ([depth, tag, id, classes, nth, look, [x, y, width, height], content, state], index) => {
      const parent = path[depth - 1];
      const box = { x: x + (parent?.box.x ?? 0), y: y + (parent?.box.y ?? 0), width, height };
      const node: LayoutNode = {
        index,
        end: index + 1,
        parent,
        children: [],
        tag,
        id,
        classes: classes ? classes.split(' ') : [],
        nth,
        look: looks[look] ?? { values: {}, rules: [], defaults },
        box,
        extent: box,
        holdsSticky: looks[look]?.values.position === 'sticky',
        content,
        state,
        twin: undefined,
      };
      parent?.children.push(node);
      path[depth] = node;
      return node;
    },
  );
  for (const { parent, end, extent, holdsSticky } of nodes.toReversed()) {
    if (!parent) continue;
    parent.end = Math.max(parent.end, end);
    parent.holdsSticky ||= holdsSticky;
    parent.extent = union(parent.extent, extent);
  }
  if (!nodes[0]) throw new Error('The layout record is empty.');
  const { scale, views, fonts, backgrounds, failed, rules } = layout;
  return { root: nodes[0], nodes, scale, views, fonts, backgrounds, failed, rules };
}

export const isText = ({ tag }: LayoutNode): boolean => tag === TEXT;
export const isPseudo = ({ tag }: LayoutNode): boolean => tag.startsWith('::');
export const isElement = (node: LayoutNode): boolean => !isText(node) && !isPseudo(node);

/** Its text and children are in the record. */
export const isOpen = ({ state }: LayoutNode): boolean => state !== 'cut' && state !== 'masked';

/** The node itself, then its ancestors. */
export function* lineOf(node: LayoutNode | undefined): Generator<LayoutNode> {
  for (let step = node; step; step = step.parent) yield step;
}
