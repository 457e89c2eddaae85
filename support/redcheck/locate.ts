import { existsSync } from 'node:fs';
import path from 'node:path';
import { cached, groupBy } from '../host/maps.js';
import { bodyKey, type Content, contentKey, placeKey, plainDeclaration, plainSelector, propertyOf } from './blocks.js';
import type { LoadedRule, Place } from './loaded-rules.js';
import type { SourceBlock } from './sources.js';

/** A rule whose places are the project's files, where those could be found. With no `id`, no test loaded it. */
export interface Rule extends Omit<LoadedRule, 'id'> {
  id?: string;
  block?: SourceBlock;
}

export interface Project {
  root: string;
  files: string[];
  blocks: SourceBlock[];
  /** From `root`, when the app is a folder. */
  servedFolder?: string;
}

/**
 * A source map's word is taken first. Without one, a rule is looked for by its content, since what is served
 * may be a copy, a bundle or a part of a page.
 */
export function locateRules(loaded: LoadedRule[], project: Project): Rule[] {
  const found = new Map<LoadedRule, SourceBlock>();
  const claimed = new Set<SourceBlock>();
  const claim = (
    keyOf: (content: Content) => string,
    accepts: (rule: LoadedRule, all: SourceBlock[]) => SourceBlock[],
  ): void => {
    const index = groupBy(project.blocks, keyOf);
    for (const rule of loaded.filter((one) => !found.has(one) && !one.isMapped)) {
      const [best] = accepts(rule, index.get(keyOf(rule)) ?? []).toSorted((a, b) => fit(rule, b) - fit(rule, a));
      if (best) found.set(rule, best);
      if (best) claimed.add(best);
    }
  };
  const unclaimed = (all: SourceBlock[]): SourceBlock[] => all.filter((block) => !claimed.has(block));
  claim(contentKey, (_rule, all) => (unclaimed(all).length > 0 ? unclaimed(all) : all));
  // A minifier rewrites values, and a scoping tool rewrites selectors.
  const isAlike = (rule: LoadedRule, all: SourceBlock[]): SourceBlock[] =>
    unclaimed(all).filter((block) => sharedProperties(rule, block) >= 0.5);
  claim(placeKey, isAlike);
  claim(({ selector }) => plainSelector(selector), isAlike);
  claim(bodyKey, (rule, all) => unclaimed(all).filter(({ selector }) => isRenamed(selector, rule.selector)));

  const byLine = groupBy(project.blocks, ({ file, line }) => `${file}:${line}`);
  const inProject = placeResolver(project);
  return loaded.map((rule) => {
    const block = found.get(rule);
    if (block) return atBlock(rule, block);
    const place = inProject(rule.place);
    const declarations = rule.declarations.map((one) => ({ ...one, place: inProject(one.place) }));
    const onLine = byLine.get(`${place?.file}:${place?.line}`) ?? [];
    const mappedBlock = onLine.find(({ selector }) => isRenamed(selector, rule.selector));
    return { ...rule, place, declarations, block: mappedBlock };
  });
}

/** It was served from an origin other than its page's. */
export function isForeign({ sheet }: Rule): boolean {
  return /^https?:\/\//.test(sheet);
}

export function unloadedRule(block: SourceBlock): Rule {
  const { selector, context, declarations } = block;
  return atBlock({ selector, context, declarations, sheet: '', isAsWritten: true, isMapped: false }, block);
}

function atBlock(rule: Rule, block: SourceBlock): Rule {
  const placeOf = (text: string): Place => {
    const twin =
      block.declarations.find((one) => plainDeclaration(one.text) === plainDeclaration(text)) ??
      block.declarations.find((one) => propertyOf(one) === propertyOf({ text }));
    return { file: block.file, line: (twin ?? block).line };
  };
  const declarations = rule.declarations.map((one) => ({ ...one, place: placeOf(one.text) }));
  return { ...rule, block, declarations, place: { file: block.file, line: block.line } };
}

function fit({ sheet, place }: LoadedRule, { file, line, isGuess }: SourceBlock): number {
  const isServedFile = sheet !== '' && (`/${file}`.endsWith(`/${sheet}`) || `/${sheet}`.endsWith(`/${file}`));
  const isSameKind = (sheet !== '') === file.endsWith('.css');
  return Number(isServedFile) * (line === place?.line ? 8 : 4) + Number(isSameKind) * 2 + Number(!isGuess);
}

function sharedProperties(a: Content, b: Content): number {
  const [ours, theirs] = [new Set(a.declarations.map(propertyOf)), new Set(b.declarations.map(propertyOf))];
  return [...ours].filter((name) => theirs.has(name)).length / Math.max(ours.size, theirs.size);
}

/** Scoping keeps each name of the source somewhere in the selector, as `.title` in `._title_1x9z`. */
function isRenamed(source: string, loaded: string): boolean {
  return (plainSelector(source).match(/[\w-]+/g) ?? []).every((name) => plainSelector(loaded).includes(name));
}

/** Turns a served path, or a map's name for a file, into the project's path for it. */
function placeResolver({ root, files, servedFolder = '.' }: Project): (place?: Place) => Place | undefined {
  const resolve = (name: string): string => {
    const direct = [path.join(servedFolder, name), name].find((file) => existsSync(path.join(root, file)));
    const endings = files.filter((file) => file.endsWith(`/${name}`) || name.endsWith(`/${file}`));
    return direct ?? (endings.length === 1 ? (endings[0] as string) : name);
  };
  const resolved = new Map<string, string>();
  return (place) => place && { ...place, file: cached(resolved, place.file, () => resolve(place.file)) };
}
