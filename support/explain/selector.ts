import { stemOf } from '../page/layout/names.js';
import { isElement, isPseudo, type LayoutNode, lineOf, type Tree } from './tree.js';

interface Step {
  text: string;
  matches: (node: LayoutNode) => boolean;
}

const NEAREST_ANCESTORS = 8;

/** As `CSS.escape`, which Node lacks. */
export function escapeName(name: string): string {
  return name.replace(/[^\w\u0080-\uffff-]/g, '\\$&').replace(/^(-?)(\d)/, '$1\\3$2 ');
}

export function elementOf(node: LayoutNode): LayoutNode {
  return isElement(node) ? node : (node.parent ?? node);
}

/** `#total` or `td.total`. Classes that `ruleSelector` names are preferred. */
function stepOf({ tag, id, classes }: LayoutNode, ruleSelector = ''): Step {
  if (id) return { text: `#${escapeName(id)}`, matches: (other) => other.id === id };
  const named = classes.filter((name) =>
    `${ruleSelector} `
      .split(`.${escapeName(name)}`)
      .slice(1)
      .some((rest) => !/^[\w-]/.test(rest)),
  );
  const chosen = (named.length > 0 ? named : classes.filter(stemOf)).slice(0, 2);
  return {
    text: escapeName(tag) + chosen.map((name) => `.${escapeName(name)}`).join(''),
    matches: (other) => other.tag === tag && chosen.every((name) => other.classes.includes(name)),
  };
}

export function shortSelectorOf(node: LayoutNode): string {
  return stepOf(elementOf(node)).text + (isPseudo(node) ? node.tag : '');
}

/** A short selector for `node` that matches no recorded element outside `peers`, the nodes that changed with it. */
export function selectorOf(node: LayoutNode, peers: LayoutNode[], { nodes }: Tree, ruleSelector = ''): string {
  const element = elementOf(node);
  const allowed = new Set([element, ...peers.map(elementOf)]);
  const suffix = isPseudo(node) ? node.tag : '';
  const own = stepOf(element, ruleSelector);
  const strangers = nodes.filter((other) => own.matches(other) && !allowed.has(other) && other.state !== 'cut');
  if (strangers.length === 0) return own.text + suffix;
  for (const ancestor of [...lineOf(element.parent)].slice(0, NEAREST_ANCESTORS)) {
    const outer = stepOf(ancestor, ruleSelector);
    const holds = (other: LayoutNode): boolean => [...lineOf(other.parent)].some(outer.matches);
    if (!strangers.some(holds)) return `${outer.text} ${own.text}${suffix}`;
  }
  if (allowed.size > 1 && /^[^,]{1,60}$/.test(ruleSelector)) return ruleSelector;
  return pathTo(element, strangers, ruleSelector) + suffix;
}

function pathTo(element: LayoutNode, strangers: LayoutNode[], ruleSelector: string): string {
  const steps: string[] = [];
  let rivals = strangers;
  for (const node of lineOf(element)) {
    const { text, matches } = stepOf(node, ruleSelector);
    rivals = rivals.filter(matches);
    const needsPlace = rivals.some((rival) => rival !== node && rival.parent === node.parent);
    if (needsPlace) rivals = rivals.filter(({ nth }) => nth === node.nth);
    steps.unshift(needsPlace ? `${text}:nth-child(${node.nth})` : text);
    if (rivals.length === 0) break;
    rivals = rivals.flatMap(({ parent }) => parent ?? []);
  }
  return steps.join(' > ');
}
