import type { Change, Structure } from './changes.js';
import { type Edit, keyOf } from './edits.js';
import { lineOf, type Tree } from './tree.js';

const DEPENDS_ON_SIBLINGS = /:(nth-|first-|last-|only-|has\(|empty)|[+~] /;

export type SiblingOrigin = (edit: Edit) => Change | undefined;

/** Finds the insertion or removal that made other rules match, as when a new row swaps the stripes below it. */
export function siblingOrigins(before: Tree, after: Tree, { byParent }: Structure): SiblingOrigin {
  const [oldRules, newRules] = [before, after].map(({ rules }) => new Set(rules.map(keyOf)));
  return ({ lost, gained, node }) => {
    const rules = [lost, gained].flatMap((rule) => rule ?? []);
    if (rules.length === 0 || !rules.every(({ selector }) => DEPENDS_ON_SIBLINGS.test(selector))) return undefined;
    const isRewritten = rules.some((rule) => {
      const [look, inUse] = rule === lost ? [node.look, newRules] : [node.twin?.look, oldRules];
      const matchesInBoth = look?.rules.some((other) => keyOf(other) === keyOf(rule));
      return matchesInBoth || (!inUse?.has(keyOf(rule)) && rule.selector.includes(':nth-'));
    });
    return isRewritten ? undefined : [...lineOf(node)].map((step) => byParent.get(step)?.[0]).find(Boolean);
  };
}
