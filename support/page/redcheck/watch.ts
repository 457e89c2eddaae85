import { allElements } from '../dom/tree.js';
import type { StyleRoot } from '../layout/sheets.js';
import { intercept, isQuiet, quietly } from './hooks.js';
import { blocksIn, forgetRules, type LiveRule } from './rules.js';
import { addStandIn, updateStandIns } from './stand-ins.js';

export interface SheetListener {
  /** `text` is absent for a sheet that was loaded from `sheet.href`. */
  added(sheet: CSSStyleSheet, rules: LiveRule[], text?: string): void;
  unreadable(url: string): void;
}

const nextFrame = requestAnimationFrame.bind(window);
const OBSERVED = {
  childList: true,
  subtree: true,
  characterData: true,
  attributeFilter: ['href', 'rel', 'disabled', 'media'],
};

/** Tells of each style rule of this document and its shadow roots, before a script or a frame can depend on it. */
export class SheetWatch {
  private readonly allRoots = new Set<StyleRoot>();
  private readonly scanned = new WeakSet<CSSStyleSheet>();
  private readonly imports = new Set<CSSImportRule>();
  private readonly observer = new MutationObserver((records) => this.sweep(records));
  private readonly failedLinks = new WeakMap<EventTarget, string>();
  private readonly onLoadEnd = ({ type, target }: Event): void => {
    if (type === 'error' && target instanceof HTMLLinkElement) this.failedLinks.set(target, target.href);
    if (target instanceof HTMLLinkElement || target instanceof HTMLStyleElement) this.sweep();
  };
  /** A sheet takes effect a task before its `load` event, and no mutation tells of it. */
  private isLoading = false;
  private awaitsFrame = false;
  private wasParsing = false;

  constructor(private readonly listener: SheetListener) {
    this.addRoot(document);
    document.addEventListener('readystatechange', () => this.sweep());
    intercept(Element.prototype, 'attachShadow', (_host, _args, attach) => this.addRoot(attach() as ShadowRoot));
    intercept(CSSStyleSheet.prototype, 'replace replaceSync', (sheet: CSSStyleSheet, [text], replace) => {
      // Chromium has replaced the rules by the time that `replace` returns its promise.
      const result = replace();
      if (!isQuiet()) quietly(() => this.scan(sheet, String(text)));
      return result;
    });
    for (const owner of [CSSStyleSheet.prototype, CSSGroupingRule.prototype, CSSStyleRule.prototype]) {
      intercept(owner, 'insertRule', (parent, [text], insert) => this.insert(parent, String(text), insert));
    }
    for (const owner of [Document.prototype, ShadowRoot.prototype]) {
      intercept(owner, 'adoptedStyleSheets', (_root, _args, access) => {
        this.isLoading ||= !isQuiet();
        if (!isQuiet()) queueMicrotask(() => this.catchUp());
        return access();
      });
    }
  }

  /** Closed shadow roots too. */
  roots(): StyleRoot[] {
    return [...this.allRoots].filter((root) => root.isConnected);
  }

  /** Whether anything had changed. It costs next to nothing otherwise. */
  catchUp(): boolean {
    const records = this.observer.takeRecords();
    if (records.length === 0 && !this.isLoading) return false;
    this.sweep(records);
    return true;
  }

  private addRoot<Root extends StyleRoot>(root: Root): Root {
    if (!this.allRoots.has(root)) this.observer.observe(root, OBSERVED);
    this.allRoots.add(root);
    return root;
  }

  private sweep(records: MutationRecord[] = []): void {
    quietly(() => {
      this.findDeclaredRoots(records);
      this.isLoading = false;
      for (const root of this.roots()) this.sweepRoot(root);
      updateStandIns((sheet) => rulesOf(sheet) !== undefined);
      for (const rule of this.imports) {
        if (rule.styleSheet) this.scanOnce(rule.styleSheet);
        if (rule.styleSheet || !rule.parentStyleSheet) this.imports.delete(rule);
      }
      this.isLoading ||= this.imports.size > 0;
    });
    if (!this.isLoading || this.awaitsFrame) return;
    this.awaitsFrame = true;
    nextFrame(() => {
      this.awaitsFrame = false;
      this.sweep();
    });
  }

  /** The parser attaches a declared shadow root to an element that may have been reported already, and tells nobody. */
  private findDeclaredRoots(records: MutationRecord[]): void {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof Element);
    const isParsing = document.readyState === 'loading';
    const hosts = isParsing || this.wasParsing ? allElements() : added.flatMap((node) => [node, ...allElements(node)]);
    this.wasParsing = isParsing;
    for (const { shadowRoot } of hosts) if (shadowRoot) this.addRoot(shadowRoot);
  }

  private sweepRoot(root: StyleRoot): void {
    // Each time, because `document.open` removes listeners.
    for (const type of ['load', 'error']) root.addEventListener(type, this.onLoadEnd, true);
    for (const link of root.querySelectorAll<HTMLLinkElement>('link[rel~="stylesheet" i][href]:not([disabled])')) {
      this.isLoading ||= link.sheet?.href !== link.href && this.failedLinks.get(link) !== link.href;
    }
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) this.scanOnce(sheet);
  }

  private scanOnce(sheet: CSSStyleSheet): void {
    if (!this.scanned.has(sheet)) this.scan(sheet, sheet.href ? undefined : (sheet.ownerNode?.textContent ?? ''));
  }

  private scan(sheet: CSSStyleSheet, text?: string): void {
    this.scanned.add(sheet);
    forgetRules(sheet);
    const rules = rulesOf(sheet);
    for (const rule of rules ?? []) if (rule instanceof CSSImportRule) this.imports.add(rule);
    if (rules) this.listener.added(sheet, [...blocksIn(rules)], text);
    else if (!addStandIn(sheet.ownerNode)) this.listener.unreadable(sheet.href ?? '');
  }

  private insert(parent: CSSStyleSheet | CSSGroupingRule, text: string, insert: () => unknown): unknown {
    const sheet = parent instanceof CSSRule ? parent.parentStyleSheet : parent;
    if (!sheet || isQuiet()) return insert();
    return quietly(() => {
      this.scanOnce(sheet);
      const index = insert() as number;
      const inserted = parent.cssRules[index] as CSSRule;
      const lineage = lineageOf(inserted);
      const rules = [...blocksIn(lineage.slice(0, 1))].filter(({ rule }) => lineageOf(rule).includes(inserted));
      if (inserted instanceof CSSImportRule) this.imports.add(inserted);
      this.listener.added(sheet, rules, text);
      return index;
    });
  }
}

/** Outermost first, and ending in the rule itself. */
function lineageOf(rule: CSSRule): CSSRule[] {
  return rule.parentRule ? [...lineageOf(rule.parentRule), rule] : [rule];
}

export function rulesOf(sheet: CSSStyleSheet): CSSRule[] | undefined {
  try {
    return [...sheet.cssRules];
  } catch {
    return undefined;
  }
}
