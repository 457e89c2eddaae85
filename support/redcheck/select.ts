import picomatch from 'picomatch';
import { sha256 } from '../host/files.js';
import { contentKey, isNamedBy, plainSelector } from './blocks.js';
import type { LoadedSheet, Place } from './loaded-rules.js';
import { locateRules, type Project, type Rule, unloadedRule } from './locate.js';
import type { Mutation } from './plan.js';
import type { Diff } from './since.js';

export interface Selection {
  rules: string[];
  /** Paths from the project's root, served paths, or globs of either. */
  sheets: string[];
  since?: { rev: string; diff: Diff };
  declarations: boolean;
}

/** A rule, or one declaration of it, to switch off. With no `mutation`, no test loaded its stylesheet. */
export interface Mutant {
  rule: Rule;
  declaration?: string;
  place?: Place;
  mutation?: Mutation;
}

const FOREIGN = /^https?:\/\//;
const MOST_SUGGESTIONS = 5;

/** `unmatched` has a sentence for each part of the selection that matches no rule. */
export function select(
  loaded: LoadedSheet,
  project: Project,
  selection: Selection,
): { mutants: Mutant[]; unmatched: string[] } {
  const { rules: selectors, sheets, since } = selection;
  const located = locateRules(loaded.rules, project);
  const isOpen = selectors.length + sheets.length === 0 && !since;
  // A selector that some loaded rule has does not also ask for its namesakes in other apps of the repository.
  const isNamesake = ({ selector }: Rule): boolean =>
    sheets.length === 0 &&
    !since &&
    selectors.some((wanted) => isNamedBy(selector, wanted) && located.some((one) => isNamedBy(one.selector, wanted)));
  const all = isOpen
    ? located.filter((rule) => !isDependency(rule))
    : [...located, ...unloadedRules(located, loaded.dropped, project).filter((rule) => !isNamesake(rule))];

  const bySelector = selectors.map(
    (wanted) => (rule: Rule) => isNamedBy(rule.selector, wanted) || isNamedBy(rule.block?.selector ?? '', wanted),
  );
  const bySheet = sheets.map(sheetMatcher);
  const byDiff = since ? [(rule: Rule) => since.diff.touches(rule)] : [];
  const chosen = all.filter((rule) =>
    [bySelector, bySheet, byDiff].every((tests) => tests.length === 0 || tests.some((matches) => matches(rule))),
  );
  const unmatched = [
    ...selectors.flatMap((wanted, at) => (all.some(bySelector[at] ?? Boolean) ? [] : noSuchRule(wanted, all))),
    ...sheets.flatMap((wanted, at) => (all.some(bySheet[at] ?? Boolean) ? [] : noSuchSheet(wanted, located))),
  ];
  if (chosen.length === 0 && unmatched.length === 0) unmatched.push(nothingChosen(selection, isOpen));
  return { mutants: chosen.toSorted(byPlace).flatMap((rule) => mutantsOf(rule, selection)), unmatched };
}

function isDependency({ place, sheet, block }: Rule): boolean {
  return /(?:^|\/)node_modules\//.test(place?.file ?? '') || (FOREIGN.test(sheet) && !block);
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

function sheetMatcher(wanted: string): (rule: Rule) => boolean {
  const bare = wanted.replace(/^\.?\/|\/$/g, '');
  const isMatch = picomatch([bare, `**/${bare}`, `${bare}/**`], { dot: true });
  const names = (file: string): boolean => `/${file}`.endsWith(`/${bare}`) || isMatch(file);
  return ({ sheet, place }) => [sheet, place?.file].some((file) => file && names(file));
}

function byPlace({ place: a }: Rule, { place: b }: Rule): number {
  return (a?.file ?? '').localeCompare(b?.file ?? '', 'en') || (a?.line ?? 0) - (b?.line ?? 0);
}

function mutantsOf(rule: Rule, { declarations: isByDeclaration, since }: Selection): Mutant[] {
  const { declarations } = rule;
  if (!isByDeclaration) return [{ rule, place: rule.place, mutation: mutationOf(rule, declarations) }];
  const edited = declarations.filter((one) => since?.diff.touchesDeclaration(rule, one));
  return (edited.length > 0 ? edited : declarations).map((one) => ({
    rule,
    declaration: one.text,
    place: one.place ?? rule.place,
    mutation: mutationOf(rule, [one]),
  }));
}

function mutationOf(rule: Rule, removed: Rule['declarations']): Mutation | undefined {
  const { id, sheet, selector, declarations, isAsWritten } = rule;
  if (!id) return undefined;
  const textOf = (kept: Rule['declarations']): string => kept.map(({ text }) => `${text};`).join(' ');
  return {
    id: sha256([id, ...removed.map((one) => declarations.indexOf(one))].join()).slice(0, 16),
    rule: id,
    selector,
    on: isAsWritten ? textOf(declarations) : undefined,
    off: textOf(declarations.filter((one) => !removed.includes(one))),
    cut: FOREIGN.test(sheet) ? { sheet, positions: removed.flatMap(({ served }) => served ?? []) } : undefined,
  };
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

function nothingChosen({ rules, sheets, since }: Selection, isOpen: boolean): string {
  if (isOpen) return "The specs loaded none of the project's CSS rules.";
  const isDiffAlone = since && rules.length + sheets.length === 0;
  return isDiffAlone ? `No CSS rule has changed since ${since.rev}.` : 'No rule matches all of the options together.';
}
