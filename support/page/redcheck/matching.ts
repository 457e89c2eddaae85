import { addTo, cached } from '../../host/maps.js';
import { parentOf } from '../dom/tree.js';
import { requiredClasses, selectorParts } from '../layout/selectors.js';
import type { StyleRoot } from '../layout/sheets.js';
import { type LiveRule, preludeOf } from './rules.js';
import { rulesOf } from './watch.js';

export interface Candidate extends LiveRule {
  id: string;
  sheet: CSSStyleSheet;
}

const PSEUDO_ELEMENT = /(?<!\\)::(?!slotted\(|part\().*$/;
/** No query can tell whether these hold. */
const UNQUERYABLE = /::slotted\(|::part\(|:host|:scope|&/;
const MAY_HIDE = /^(?:display$|all$|--(?!paintproof-))/;
const MARKABLE_PSEUDO = /^(?:::before|::after|::marker)?$/;

interface Part {
  part: string;
  classes: string[];
}

/** Every poll goes through each rule that has not applied yet. */
const partsOfSelectors = new Map<string, Part[]>();

function partsOf(selector: string): Part[] {
  return selectorParts(selector).map((part) => ({ part, classes: requiredClasses(part) }));
}

/** Which rules apply to the page as it is at this moment. Make a new one for each look. */
export class Matcher {
  private readonly rootsOfSheets = new Map<CSSStyleSheet, StyleRoot[]>();
  private readonly media = new Map<string, boolean>();
  private readonly classes = new Set<string>();

  constructor(private readonly roots: StyleRoot[]) {
    for (const root of roots) {
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) this.addSheet(sheet, root);
      for (const { classList } of root.querySelectorAll('[class]'))
        for (const name of classList) this.classes.add(name);
    }
  }

  /** Whether it matches an element that is laid out, or that might be but for this rule. */
  isShown(candidate: Candidate): boolean {
    const roots = this.rootsOfSheets.get(candidate.sheet);
    if (!roots || !candidate.rule.parentStyleSheet) return false;
    return cached(partsOfSelectors, candidate.selector, () => partsOf(candidate.selector))
      .filter(({ classes }) => classes.every((name) => this.classes.has(name)))
      .filter(() => candidate.groups.every((group) => this.holds(group)))
      .some(({ part }) =>
        roots
          .flatMap((root) => this.elementsOf(part, root))
          .some((element) => isOnShow(element, candidate) && isConfirmed(candidate, part, element)),
      );
  }

  private addSheet(sheet: CSSStyleSheet, root: StyleRoot): void {
    if (sheet.disabled || !this.matchesMedia(sheet.media)) return;
    addTo(this.rootsOfSheets, sheet, root);
    for (const rule of rulesOf(sheet) ?? []) {
      if (rule instanceof CSSImportRule && rule.styleSheet && this.matchesMedia(rule.media)) {
        this.addSheet(rule.styleSheet, root);
      }
    }
  }

  private matchesMedia({ mediaText }: MediaList): boolean {
    return cached(this.media, mediaText, () => matchMedia(mediaText || 'all').matches);
  }

  private holds(group: CSSRule): boolean {
    if (group instanceof CSSMediaRule) return this.matchesMedia(group.media);
    return !(group instanceof CSSSupportsRule) || CSS.supports(group.conditionText);
  }

  /** For a selector that no query can answer, all that it could match. */
  private elementsOf(part: string, root: StyleRoot): Element[] {
    const selector = part.replace(PSEUDO_ELEMENT, '').replace(/(^|[ >+~])$/, '$1*');
    if (selector.includes('::part(')) return this.roots.flatMap((inner) => select(inner, '[part]'));
    if (selector.includes('::slotted(')) {
      return [...root.querySelectorAll('slot')].flatMap((slot) => slot.assignedElements({ flatten: true }));
    }
    if (!UNQUERYABLE.test(selector)) return select(root, selector);
    const host = root instanceof ShadowRoot ? [root.host] : [];
    return [...host, ...select(root, selector.replace(/:scope\b|&/g, ':is(*)'))];
  }
}

function select(root: StyleRoot, selector: string): Element[] {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    // A sheet may hold selectors that a query may not, such as those with a namespace.
    return [...root.querySelectorAll('*')];
  }
}

/** Where a query cannot tell, the rule is given a custom property of its own, and the cascade is asked. */
function isConfirmed({ id, rule, groups }: Candidate, part: string, element: Element): boolean {
  const pseudo = PSEUDO_ELEMENT.exec(part)?.[0] ?? '';
  const isInDoubt = UNQUERYABLE.test(part) || groups.some((group) => /^@(container|scope)/.test(preludeOf(group)));
  if (!isInDoubt || !MARKABLE_PSEUDO.test(pseudo)) return true;
  const marker = `--paintproof-${id}`;
  if (!rule.style.getPropertyValue(marker)) rule.style.setProperty(marker, '1');
  return getComputedStyle(element, pseudo).getPropertyValue(marker) !== '';
}

function isOnShow(element: Element, { rule }: Candidate): boolean {
  if (!isLaidOut(parentOf(element))) return false;
  return getComputedStyle(element).display !== 'none' || [...rule.style].some((name) => MAY_HIDE.test(name));
}

function isLaidOut(element: Element | null): boolean {
  if (!element || element.checkVisibility()) return true;
  return getComputedStyle(element).display === 'contents' && isLaidOut(parentOf(element));
}
