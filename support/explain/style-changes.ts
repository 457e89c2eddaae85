import type { Change, Effect, Structure } from './changes.js';
import { editOf, rulesDeclaring } from './edits.js';
import { isInherited } from './properties.js';
import { type SiblingOrigin, siblingOrigins } from './siblings.js';
import { isOpen, isPseudo, isText, type LayoutNode, type Look, lineOf, type Tree } from './tree.js';

/** Those that others follow from come first. */
const LEADING = ['color-scheme', 'font-family', 'font-size', 'color', 'position', 'float', 'display'];
/** The record leaves these out while they have no effect. What switches them on or off is the change. */
const SWITCHED =
  /^(border-\w+-(style|color)|outline-(width|color|offset)|background-(size|position|repeat)|top|right|bottom|left|z-index|(min-|max-)?(width|height)|flex-(direction|wrap)|justify-content|align-items|(row|column)-gap|list-style-(type|position))$/;

/** A pseudo-element's values of these can be read only as laid out, so they follow its host's box. */
const AS_LAID_OUT = /^(width|height|top|right|bottom|left|margin-|padding-|transform|grid-template)/;

type Origins = Map<string, Change>;

/** Every style that differs on a matched node, each tied to the change that it comes from. */
export function styleChanges(before: Tree, after: Tree, structure: Structure): Effect[] {
  const effects: Effect[] = [];
  const origins = new Map<LayoutNode | undefined, Origins>();
  const differing = memoisedDifferences();
  const siblingOrigin = siblingOrigins(before, after, structure);
  for (const node of after.nodes) {
    const { twin } = node;
    if (!twin || isText(node)) continue;
    if (node.state === 'masked' || twin.state === 'masked') {
      if (node.state !== twin.state) effects.push(maskEffect(node));
      continue;
    }
    const own: Origins = new Map();
    for (const property of differing(twin.look, node.look)) {
      const [was, is] = [valueAt(twin, property), valueAt(node, property)];
      if (was === is) continue;
      const edit = editOf(node, property);
      const origin = edit
        ? siblingOrigin(edit)
        : derivedOrigin(node, property, own, origins.get(node.parent), origins.get(after.root));
      if (!edit && !origin && isPseudo(node) && AS_LAID_OUT.test(property)) continue;
      const change = origin ?? { kind: 'style', node, property, before: was, after: is, edit };
      own.set(property, change);
      effects.push({ change, node, property });
    }
    if (own.size > 0) origins.set(node, own);
    if (isOpen(node) && isOpen(twin)) effects.push(...pseudoEffects(node, twin, own, siblingOrigin));
  }
  return effects;
}

/** A pseudo-element comes or goes with a declaration, so it is a change of style on its host. */
function pseudoEffects(host: LayoutNode, twin: LayoutNode, own: Origins, siblingOrigin: SiblingOrigin): Effect[] {
  const unmatched = [...host.children, ...twin.children].filter((child) => !child.twin && isPseudo(child));
  return unmatched.flatMap((node): Effect[] => {
    if (node.tag === '::placeholder' && host.content !== twin.content) return [];
    const declared = node.look.rules.flatMap(({ declarations }) => Object.keys(declarations));
    const property = node.look.values.content
      ? 'content'
      : (declared.findLast((name) => !name.startsWith('--')) ?? 'content');
    const rule = rulesDeclaring(node, property).at(-1);
    const isNew = node.parent === host;
    const edit = rule && (isNew ? { property, node, gained: rule } : { property, node: host, lost: rule });
    const values = [property === 'content' ? 'none' : valueAt(host, property), valueAt(node, property)];
    const [before, after] = isNew ? values : values.reverse();
    const origin = (node.tag === '::marker' ? own.get('display') : undefined) ?? (edit && siblingOrigin(edit));
    return [
      { change: origin ?? { kind: 'style', node, property, before, after, edit }, node: host, property: 'content' },
    ];
  });
}

function maskEffect(node: LayoutNode): Effect {
  const [before, after] = node.state === 'masked' ? ['no', 'yes'] : ['yes', 'no'];
  return { change: { kind: 'style', node, property: 'masked', before, after }, node, property: 'masked' };
}

/** Thousands of nodes share a few looks. */
function memoisedDifferences(): (before: Look, after: Look) => string[] {
  const known = new Map<Look, Map<Look, string[]>>();
  return (before, after) => {
    const byAfter = known.get(before) ?? new Map<Look, string[]>();
    const names = byAfter.get(after) ?? differences(before.values, after.values);
    known.set(before, byAfter.set(after, names));
    return names;
  };
}

function differences(before: Look['values'], after: Look['values']): string[] {
  if (before.display === 'none' || after.display === 'none') return before.display === after.display ? [] : ['display'];
  const names = Object.keys({ ...before, ...after }).filter((name) => (before[name] ?? '') !== (after[name] ?? ''));
  return [...new Set([...LEADING.filter((name) => names.includes(name)), ...names])].filter(
    (name) => (before[name] && after[name]) || !SWITCHED.test(name),
  );
}

export function valueAt(node: LayoutNode, property: string): string {
  for (const { look } of isInherited(property) ? lineOf(node) : [node]) {
    if (look.values[property]) return look.values[property];
  }
  return node.look.defaults[property] || 'not set';
}

/** The change that a style follows from, when no declaration of its own differs. */
function derivedOrigin(
  node: LayoutNode,
  property: string,
  own: Origins,
  parent?: Origins,
  root?: Origins,
): Change | undefined {
  const { twin = node, parent: above = node } = node;
  const [was, is] = [valueAt(twin, property), valueAt(node, property)];
  const declared = rulesDeclaring(node, property)
    .map(({ declarations }) => declarations[property])
    .join(' ');
  const followsParent = is === valueAt(above, property) && was === valueAt(twin.parent ?? twin, property);
  if (parent?.has(property) && (followsParent || (isInherited(property) && /^font-(size|weight)$/.test(property)))) {
    return parent.get(property);
  }
  if (/\drem\b/.test(declared) && root?.has('font-size')) return root.get('font-size');
  if (own.has('color') && is.includes(valueAt(node, 'color'))) return own.get('color');
  const scheme = own.get('color-scheme') ?? root?.get('color-scheme');
  if (scheme && property.endsWith('color')) return scheme;
  if (/px/.test(is + was)) {
    const scaled = own.get('font-size') ?? (/\d(ch|ex|lh)\b/.test(declared) ? [...own.values()][0] : undefined);
    if (scaled) return scaled;
  }
  if (property === 'font-size') return own.get('font-family');
  if (/^(display|float|min-width|min-height)$/.test(property)) {
    return own.get('position') ?? own.get('float') ?? own.get('display') ?? parent?.get('display');
  }
  if (property.startsWith('overflow-')) return own.get('overflow-x') ?? own.get('overflow-y');
  return isInherited(property) ? parent?.get(property) : undefined;
}
