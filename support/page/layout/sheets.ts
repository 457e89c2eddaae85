import { stableUrl } from './scrub.js';
import { nested } from './selectors.js';

export type StyleRoot = Document | ShadowRoot;

export interface SheetRule {
  sheet: string;
  context: string;
  /** With nesting and `@scope` written out. */
  selector: string;
  rule: CSSStyleRule;
  /** False under a media query that does not hold. */
  applies: boolean;
}

type Place = Omit<SheetRule, 'rule'>;

/** Every style rule of a document or shadow root, in order. `isComplete` is false if another origin hides a sheet. */
export function rulesIn(root: StyleRoot): { rules: SheetRule[]; isComplete: boolean } {
  const view = (root.ownerDocument ?? root).defaultView ?? window;
  const found = { rules: [] as SheetRule[], isComplete: true };

  const underMedia = (place: Place, { mediaText }: MediaList): Place =>
    mediaText
      ? { ...within(place, `@media ${mediaText}`), applies: place.applies && view.matchMedia(mediaText).matches }
      : place;

  function addSheet(sheet: CSSStyleSheet, place: Place): void {
    let list: CSSRuleList;
    try {
      list = sheet.cssRules;
    } catch {
      found.isComplete = false;
      return;
    }
    addRules(list, { ...place, sheet: sheet.href ? stableUrl(sheet.href, location.origin) : '' });
  }

  // By name, because an iframe's rules are instances of its own classes.
  function addRules(list: CSSRuleList, place: Place): void {
    for (let at = 0, total = list.length; at < total; at++) {
      const rule = list[at] as CSSStyleRule & CSSImportRule & CSSScopeRule & CSSConditionRule & CSSLayerBlockRule;
      const type = rule.constructor.name;
      if (type === 'CSSStyleRule') {
        const selector = place.selector ? nested(rule.selectorText, place.selector) : rule.selectorText;
        found.rules.push({ sheet: place.sheet, context: place.context, applies: place.applies, selector, rule });
        if (rule.cssRules.length > 0) addRules(rule.cssRules, { ...place, selector });
      } else if (type === 'CSSNestedDeclarations') found.rules.push({ ...place, rule });
      else if (type === 'CSSImportRule' && rule.styleSheet) addSheet(rule.styleSheet, underMedia(place, rule.media));
      else if (type === 'CSSMediaRule') addRules(rule.cssRules, underMedia(place, rule.media));
      else if (type === 'CSSSupportsRule' && CSS.supports(rule.conditionText)) addRules(rule.cssRules, place);
      else if (type === 'CSSContainerRule') addRules(rule.cssRules, within(place, `@container ${rule.conditionText}`));
      else if (type === 'CSSLayerBlockRule') addRules(rule.cssRules, place);
      else if (type === 'CSSScopeRule') addRules(rule.cssRules, { ...place, selector: rule.start ?? place.selector });
    }
  }

  const top: Place = { sheet: '', context: '', selector: '', applies: true };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    if (!sheet.disabled) addSheet(sheet, underMedia(top, sheet.media));
  }
  return found;
}

function within(place: Place, atRule: string): Place {
  return { ...place, context: `${place.context} ${atRule}`.trim() };
}
