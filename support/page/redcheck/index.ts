import { addTo } from '../../host/maps.js';
import { contentDigest } from './content.js';
import { type PageOrders, type PageReport, REPORT_BINDING, type Switch } from './format.js';
import { beforeStyleIsRead, isQuiet, quietly } from './hooks.js';
import { type Candidate, Matcher } from './matching.js';
import { describeRule, hash, type LiveRule } from './rules.js';
import { SheetWatch } from './watch.js';

const POLL_MS = 50;
/** Looking for used rules gets at most one part in this many of the page's time. */
const REST_FACTOR = 5;

// Taken before Playwright's clock or ours replaces them.
const realNow = performance.now.bind(performance);
const realInterval = setInterval.bind(window);

let orders: PageOrders;
let watch: SheetWatch;
const known = new Map<string, (Candidate & { declarations: string })[]>();
const unshown = new Set<Candidate>();
/** Each rule that is off, and its text since. */
const switchedOff = new Map<CSSStyleRule, string>();
let restsUntil = 0;
let lastReport: Promise<unknown> = Promise.resolve();

/** Runs before the page's own scripts. */
export function install(given: PageOrders): void {
  if (orders) return;
  orders = given;
  watch = new SheetWatch({ added, unreadable: (url) => report({ unreadable: [url] }) });
  beforeStyleIsRead(() => {
    if (isQuiet()) return;
    const hasChanged = watch.catchUp();
    // A script may add an element, measure it and remove it between two polls.
    if (hasChanged && orders.surveys) pollUnlessResting();
  });
  realInterval(pollUnlessResting, POLL_MS);
}

/** Resolves once the driver knows all that this document does, with a digest of what its scripts have built. */
export async function flush(): Promise<string> {
  poll();
  await lastReport;
  return contentDigest(watch.roots());
}

/** Those of the rules that apply to something laid out now. */
export function shownNow(ids: string[]): string[] {
  return quietly(() => {
    watch.catchUp();
    const matcher = new Matcher(watch.roots());
    return ids.filter((id) => known.get(id)?.some((candidate) => matcher.isShown(candidate)));
  });
}

export function toggle(change: Switch, position: 'on' | 'off'): void {
  for (const { rule, declarations } of known.get(change.rule) ?? []) {
    rule.style.cssText = change[position] ?? declarations;
  }
}

function added(sheet: CSSStyleSheet, all: LiveRule[], text?: string): void {
  const { surveys, off, knownSheets } = orders;
  // Reading a rule's style is what takes the time, so the selector is tested first.
  const wanted = all.filter(({ selector, rule }) => (!off || selector === off.selector) && rule.style.length > 0);
  const rules = wanted.map((live) => {
    const described = describeRule(live, sheet);
    const candidate = { ...live, ...described, sheet };
    if (described.id === off?.rule) switchOff(live.rule, off);
    else if (surveys) unshown.add(candidate);
    else addTo(known, described.id, candidate);
    return described;
  });
  if (!surveys || rules.length === 0) return;
  const digest = hash(rules.map(({ id }) => id).join());
  if (knownSheets.includes(digest)) return;
  report({ sheets: [{ url: text === undefined ? (sheet.href ?? '') : undefined, text, rules, digest }] });
}

/** Reports success only on what the browser itself says of the rule afterwards. */
function switchOff(rule: CSSStyleRule, { on, off }: Switch): void {
  const original = rule.style.cssText;
  if (off) rule.style.cssText = on ?? original;
  const isTheRule = rule.style.cssText === original;
  rule.style.cssText = off;
  switchedOff.set(rule, rule.style.cssText);
  report({ off: isTheRule && (off || rule.style.length === 0) ? 'held' : 'lost' });
}

function pollUnlessResting(): void {
  const startedAt = realNow();
  if (startedAt < restsUntil) return;
  poll();
  restsUntil = startedAt + (realNow() - startedAt) * REST_FACTOR;
}

function poll(): void {
  quietly(() => {
    watch.catchUp();
    if ([...switchedOff].some(([{ style }, text]) => style.cssText !== text)) report({ off: 'lost' });
    if (unshown.size > 0) findUses();
  });
}

function findUses(): void {
  const matcher = new Matcher(watch.roots());
  const shown = [...unshown].filter((candidate) => matcher.isShown(candidate));
  for (const candidate of shown) unshown.delete(candidate);
  if (shown.length > 0) report({ shown: shown.map(({ id }) => id) });
}

/** As one string, which Playwright passes on far faster than an object. */
function report(news: PageReport): void {
  lastReport = Reflect.get(window, REPORT_BINDING)(JSON.stringify(news)).catch(() => {});
}
