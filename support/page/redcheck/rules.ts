import { cached } from '../../host/maps.js';
import { nested } from '../layout/selectors.js';
import type { PageRule } from './format.js';

export interface LiveRule {
  /** With nesting written out. */
  selector: string;
  /** The grouping rules around it, outermost first. */
  groups: CSSRule[];
  rule: CSSStyleRule;
}

/** The blocks in these rules, empty ones too, in the order of their text. It does not follow `@import`. */
export function* blocksIn(rules: Iterable<CSSRule>, groups: CSSRule[] = [], parent = ''): Generator<LiveRule> {
  for (const rule of rules as Iterable<CSSStyleRule>) {
    // By name, because a sheet may come from another frame, whose classes are its own.
    const type = rule.constructor.name;
    if (type === 'CSSStyleRule') {
      const selector = parent ? nested(rule.selectorText, parent) : rule.selectorText;
      yield { selector, groups, rule };
      if (rule.cssRules.length > 0) yield* blocksIn(rule.cssRules, groups, selector);
    } else if (type === 'CSSNestedDeclarations') yield { selector: parent || ':scope', groups, rule };
    else if (rule.cssRules && type !== 'CSSKeyframesRule' && type !== 'CSSPageRule') {
      yield* blocksIn(rule.cssRules, [...groups, rule], parent);
    }
  }
}

const preludes = new WeakMap<CSSRule, string>();

/** Remembered, since `cssText` holds all of a group's rules. */
export function preludeOf(group: CSSRule): string {
  return cached(preludes, group, () => group.cssText.split(' {', 1)[0] ?? '');
}

const twins = new WeakMap<CSSStyleSheet, Map<string, number>>();

/** Call it once for each rule, before any change to it. Equal rules in one sheet are told apart by their order. */
export function describeRule({ selector, groups, rule }: LiveRule, sheet: CSSStyleSheet): PageRule {
  const described = { selector, context: groups.map(preludeOf), declarations: rule.style.cssText };
  const key = JSON.stringify([pathOf(sheet), described]);
  const seen = twins.get(sheet) ?? new Map<string, number>();
  twins.set(sheet, seen.set(key, (seen.get(key) ?? 0) + 1));
  return { id: hash(`${seen.get(key)}${key}`), ...described };
}

export function forgetRules(sheet: CSSStyleSheet): void {
  twins.delete(sheet);
}

/** Ports and cache busters change from run to run. */
function pathOf({ href }: CSSStyleSheet): string {
  return /^(?:https?|file):\/\/[^/]*([^?#]*)/.exec(href ?? '')?.[1] ?? '';
}

/** Two FNV-style lanes. `crypto.subtle` is asynchronous, and absent from pages on plain HTTP. */
export function hash(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at) ^ (high >>> 15), 0x5bd1e995);
  }
  return [low, high].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
