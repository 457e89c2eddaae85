export const REPORT_BINDING = '__paintproofRedcheck';

/** One block of declarations. A nested rule is a rule of its own, and so is each run of declarations after one. */
export interface PageRule {
  /** The same in every page and run that has this rule. */
  id: string;
  /** With nesting written out. */
  selector: string;
  /** The at-rules around it, outermost first. */
  context: string[];
  declarations: string;
}

/** Rules, with the address that they were loaded from or the text that they were made of. */
export interface PageSheet {
  url?: string;
  text?: string;
  rules: PageRule[];
  /** Equal for sheets with the same rules. */
  digest: string;
}

/** How to switch a rule, or a part of it, off and on. */
export interface Switch {
  rule: string;
  selector: string;
  /** The declarations as written. The browser's own text loses a shorthand that holds `var()` and is then overridden. */
  on?: string;
  off: string;
}

export interface PageOrders {
  /** Report every rule, and whether it is used. */
  surveys: boolean;
  /** Digests of the sheets that need no second report. */
  knownSheets: string[];
  off?: Switch;
}

export interface PageReport {
  sheets?: PageSheet[];
  /** Sheets whose rules the browser hides from the page. */
  unreadable?: string[];
  /** Rules that applied to something on show. */
  shown?: string[];
  /** `held` is reported once the rule is read back as off, and `lost` if it could not be kept so. */
  off?: 'held' | 'lost';
}
