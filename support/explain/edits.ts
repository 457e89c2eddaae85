import { cached } from '../host/maps.js';
import { type Rule, STYLE_ATTRIBUTE } from '../page/layout/format.js';
import { ruleKey } from '../page/layout/names.js';
import { type LayoutNode, lineOf } from './tree.js';

/** How the declarations of one property that reach a node differ between the versions. */
export interface Edit {
  /** The property itself, or the custom property that it takes its value from. */
  property: string;
  /** The node that these rules match, in the new version. */
  node: LayoutNode;
  /** The rule whose declaration no longer reaches the node. */
  lost?: Rule;
  /** The rule whose declaration now does. */
  gained?: Rule;
}

const keys = new WeakMap<Rule, string>();

export function keyOf(rule: Rule): string {
  return cached(keys, rule, () => (rule.sheet === STYLE_ATTRIBUTE ? STYLE_ATTRIBUTE : ruleKey(rule)));
}

export function rulesDeclaring(node: LayoutNode | undefined, property: string): Rule[] {
  return node?.look.rules.filter(({ declarations }) => property in declarations) ?? [];
}

function variablesIn(value: string): string[] {
  return [...value.matchAll(/var\(\s*(--[^\s,)]+)/g)].map(([, name]) => name as string);
}

/** Nothing when the same declarations reach the node as before, custom properties included. */
export function editOf(node: LayoutNode, property: string, seen = new Set<string>()): Edit | undefined {
  const direct = directEdit(node, property);
  if (direct) return direct;
  const values = rulesDeclaring(node, property).map(({ declarations }) => declarations[property] ?? '');
  for (const variable of values.reverse().flatMap(variablesIn)) {
    if (seen.has(variable)) continue;
    seen.add(variable);
    const declares = (step: LayoutNode): boolean =>
      rulesDeclaring(step, variable).length + rulesDeclaring(step.twin, variable).length > 0;
    const holder = [...lineOf(node)].find(declares);
    const edit = holder && editOf(holder, variable, seen);
    if (edit) return edit;
  }
  return undefined;
}

function directEdit(node: LayoutNode, property: string): Edit | undefined {
  const [before, after] = [rulesDeclaring(node.twin, property), rulesDeclaring(node, property)];
  const declared = ({ declarations }: Rule): string | undefined => declarations[property];
  // Values alone are compared first, so that a renamed class is no edit.
  if (before.map(declared).join(';') === after.map(declared).join(';')) return undefined;
  const onlyIn = (these: Rule[], those: Rule[]): Rule | undefined => {
    const unpaired = these.filter((a) => !those.some((b) => keyOf(a) === keyOf(b) && declared(a) === declared(b)));
    return unpaired.findLast((a) => !those.some((b) => declared(a) === declared(b))) ?? unpaired.at(-1);
  };
  return { property, node, lost: onlyIn(before, after), gained: onlyIn(after, before) };
}
