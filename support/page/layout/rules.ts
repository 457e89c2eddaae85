import { cached } from '../../host/maps.js';
import { isPicturedVideo } from '../still/marks.js';
import { declarationsOf } from './declarations.js';
import { type Rule, STYLE_ATTRIBUTE } from './format.js';
import { ruleKey } from './names.js';
import { scrubCss } from './scrub.js';
import { requiredClasses, selectorParts } from './selectors.js';
import { rulesIn, type SheetRule, type StyleRoot } from './sheets.js';

const PSEUDO_ELEMENT =
  /::(before|after|marker|placeholder|first-letter|first-line|backdrop|file-selector-button|-webkit-(?:slider|progress|meter)-[\w-]+)$/;

/** Which rules match which elements. It knows nothing of who wins: the computed style says that. */
export class RuleIndex {
  /** Those that `idsOf` has handed out. */
  readonly used: Rule[] = [];
  isComplete = true;
  private readonly all: SheetRule[][] = [];
  private readonly matches = new Map<Element, Map<string, SheetRule[]>>();
  private readonly ids = new Map<SheetRule | string, number>();
  private readonly isRightToLeft = getComputedStyle(document.documentElement).direction === 'rtl';

  addRoot(root: StyleRoot): void {
    const { rules, isComplete } = rulesIn(root);
    this.all.push(rules);
    this.isComplete &&= isComplete;
    const classes = new Set<string>();
    for (const element of root.querySelectorAll('[class]')) for (const name of element.classList) classes.add(name);
    for (const rule of rules) {
      if (!rule.applies) continue;
      for (const part of selectorParts(rule.selector)) {
        if (requiredClasses(part).every((name) => classes.has(name))) this.match(root, part, rule);
      }
    }
  }

  private match(root: StyleRoot, part: string, rule: SheetRule): void {
    const pseudo = PSEUDO_ELEMENT.exec(part)?.[0] ?? '';
    const selector = part.slice(0, part.length - pseudo.length).replace(/(^|[ >+~])$/, '$1*');
    for (const element of select(root, selector)) {
      const byPseudo = this.matches.get(element) ?? new Map<string, SheetRule[]>();
      const list = byPseudo.get(pseudo) ?? [];
      if (list.at(-1) !== rule) list.push(rule);
      this.matches.set(element, byPseudo.set(pseudo, list));
    }
  }

  /** The pseudo-elements that some rule styles. `::before` and `::after` count only with a `content`. */
  pseudosOf(element: Element): string[] {
    const found = this.isComplete ? [] : ['::before', '::after'];
    for (const [pseudo, rules] of this.matches.get(element) ?? []) {
      if (!pseudo || found.includes(pseudo)) continue;
      const isGenerated = pseudo === '::before' || pseudo === '::after';
      if (!isGenerated || rules.some(({ rule }) => rule.style.content)) found.push(pseudo);
    }
    return found.sort();
  }

  idsOf(element: Element, pseudo: string): number[] {
    const rules = this.matches.get(element)?.get(pseudo) ?? [];
    const ids = rules.map((rule) => this.idOf(rule, () => this.recorded(rule)));
    const { style } = element as HTMLElement;
    if (!pseudo && style?.length && !isPicturedVideo(element)) {
      const declarations = declarationsOf(style, this.isRightToLeft);
      const rule = (): Rule => ({ sheet: STYLE_ATTRIBUTE, context: '', selector: '', declarations });
      if (Object.keys(declarations).length > 0) ids.push(this.idOf(JSON.stringify(declarations), rule));
    }
    return ids;
  }

  private idOf(key: SheetRule | string, make: () => Rule): number {
    return cached(this.ids, key, () => this.used.push(make()) - 1);
  }

  private recorded({ sheet, context, selector, rule }: SheetRule): Rule {
    return {
      sheet,
      context,
      selector: scrubCss(selector),
      declarations: declarationsOf(rule.style, this.isRightToLeft),
    };
  }

  /** Those of the `ruleKey`s that no sheet holds, whether or not it matches anything. */
  missing(keys: string[]): string[] {
    const present = new Set(this.all.flat().map((rule) => ruleKey({ ...rule, selector: scrubCss(rule.selector) })));
    return keys.filter((key) => !present.has(key));
  }
}

function select(root: StyleRoot, selector: string): Iterable<Element> {
  try {
    const [isHost, condition] = /^:host(?:\(([^ ]*)\))?$/.exec(selector) ?? [];
    if (isHost && root.nodeType === Node.DOCUMENT_FRAGMENT_NODE) {
      const { host } = root as ShadowRoot;
      return host.matches(condition ?? '*') ? [host] : [];
    }
    return root.querySelectorAll(selector);
  } catch {
    // A sheet may hold selectors that a query may not, such as those with a namespace.
    return [];
  }
}
