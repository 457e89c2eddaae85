import { existsSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { groupBy } from '../host/maps.js';
import { contentKey, namesOf, plainSelector } from './blocks.js';
import type { LoadedSheet } from './loaded-rules.js';
import { isForeign, locateRules, type Project, type Rule, unloadedRule } from './locate.js';
import { type Mutant, mutantsOf } from './mutants.js';
import type { Diff } from './since.js';

export interface Selection {
  rules: string[];
  /** Paths from the project's root, served paths, or globs of either. */
  sheets: string[];
  since?: { rev: string; diff: Diff };
  declarations: boolean;
}

const MOST_SUGGESTIONS = 5;

/** `unmatched` has a sentence for each part of the selection that matches no rule. */
export function select(
  loaded: LoadedSheet,
  project: Project,
  selection: Selection,
): { mutants: Mutant[]; unmatched: string[] } {
  const { rules: selectors, sheets, since } = selection;
  const located = locateRules(loaded.rules, project);
  const unloaded = unloadedRules(located, loaded.dropped, project);
  const all = [...located, ...unloaded];
  const [loadedByName, unloadedByName] = [byName(located), byName(selectors.length > 0 ? unloaded : [])];
  const isNarrowed = sheets.length > 0 || since !== undefined;

  const ofSelectors = selectors.map(plainSelector).map((name) => {
    const found = loadedByName.get(name) ?? [];
    // By itself, a selector does not ask for a loaded rule's namesakes in the repository's other apps.
    return found.length > 0 && !isNarrowed ? found : [...found, ...(unloadedByName.get(name) ?? [])];
  });
  const ofSheets = sheets.map((wanted) => all.filter(sheetMatcher(wanted, project, located)));
  const ofDiff = since ? [all.filter((rule) => since.diff.touches(rule))] : [];
  const options = [ofSelectors, ofSheets, ofDiff]
    .filter(({ length }) => length > 0)
    .map((lists) => new Set(lists.flat()));
  const chosen =
    options.length > 0
      ? all.filter((rule) => options.every((rules) => rules.has(rule)))
      : located.filter((rule) => !isDependency(rule));

  const unmatched = [
    ...selectors.filter((_, at) => !ofSelectors[at]?.length).map((wanted) => noSuchRule(wanted, all)),
    ...sheets.filter((_, at) => !ofSheets[at]?.length).map((wanted) => noSuchSheet(wanted, located)),
  ];
  if (chosen.length === 0 && unmatched.length === 0) unmatched.push(nothingChosen(selection));
  return {
    mutants: chosen.toSorted(byPlace).flatMap((rule) => mutantsOf(rule, selection.declarations, since?.diff)),
    unmatched,
  };
}

/** A rule whose selector a build has rewritten also answers to the one in its source. */
function byName(rules: Rule[]): Map<string, Rule[]> {
  const named = rules.flatMap((rule) =>
    [rule, rule.block ?? rule].flatMap(({ selector }) => namesOf(selector)).map((name) => ({ name, rule })),
  );
  return new Map([...groupBy(named, ({ name }) => name)].map(([name, group]) => [name, group.map(({ rule }) => rule)]));
}

function isDependency(rule: Rule): boolean {
  return /(?:^|\/)node_modules\//.test(rule.place?.file ?? '') || (isForeign(rule) && !rule.block);
}

function unloadedRules(located: Rule[], dropped: string[], { blocks }: Project): Rule[] {
  const contents = new Set(located.flatMap((rule) => [rule, rule.block ?? rule].map(contentKey)));
  const mappedFiles = new Set(located.flatMap(({ isMapped, place }) => (isMapped ? [place?.file] : [])));
  const unknown = new Set(dropped);
  return blocks
    .filter((block) => !block.isGuess && !mappedFiles.has(block.file) && !contents.has(contentKey(block)))
    .filter(({ selector }) => !unknown.has(plainSelector(selector)))
    .map(unloadedRule);
}

/** A rule that was traced to a built file also belongs to the file that it was copied from. */
function sheetMatcher(wanted: string, { blocks, root }: Project, located: Rule[]): (rule: Rule) => boolean {
  const bare = (existsSync(wanted) ? path.relative(root, wanted) : wanted).replace(/^\.?\/|\/$/g, '') || '**';
  const isMatch = picomatch([bare, `**/${bare}`, `${bare}/**`], { dot: true });
  const names = (file?: string): boolean => !!file && (`/${file}`.endsWith(`/${bare}`) || isMatch(file));
  const traced = new Set(located.map(({ block }) => block));
  const copied = new Set(blocks.filter((block) => !traced.has(block) && names(block.file)).map(contentKey));
  return (rule) =>
    names(rule.sheet) || names(rule.place?.file) || (!!rule.id && copied.has(contentKey(rule.block ?? rule)));
}

function byPlace({ place: a }: Rule, { place: b }: Rule): number {
  return (a?.file ?? '').localeCompare(b?.file ?? '', 'en') || (a?.line ?? 0) - (b?.line ?? 0);
}

function noSuchRule(wanted: string, all: Rule[]): string {
  const near = all.map(({ selector }) => selector).filter((one) => plainSelector(one).includes(plainSelector(wanted)));
  return `No rule has the selector ${wanted}${listed('These contain it', near)}`;
}

function noSuchSheet(wanted: string, located: Rule[]): string {
  const files = located.flatMap(({ place }) => place?.file ?? []);
  return `No rule is in a stylesheet named ${wanted}${listed('The specs loaded', files)}`;
}

function listed(heading: string, names: string[]): string {
  const lines = [...new Set(names)].slice(0, MOST_SUGGESTIONS).map((name) => `\n  ${name}`);
  return lines.length > 0 ? `\n${heading}:${lines.join('')}` : '';
}

function nothingChosen({ rules, sheets, since }: Selection): string {
  if (rules.length + sheets.length > 0) return 'No rule matches all of the options together.';
  return since ? `No CSS rule has changed since ${since.rev}.` : "The specs loaded none of the project's CSS rules.";
}
