import { diffArrays } from 'diff';
import type { Page } from 'playwright-core';
import { textFetcher } from '../explain/css-sources.js';
import { fileName, SourceMap } from '../explain/source-map.js';
import type { PageRule, PageSheet } from '../page/redcheck/format.js';
import { type Block, type Position, parseBlocks, plainSelector } from './blocks.js';

export interface Place {
  file: string;
  line: number;
}

/** A rule that the browser has, with what the text behind it adds. */
export interface LoadedRule extends Omit<PageRule, 'declarations'> {
  /** The path that it was served from. Empty for a sheet that is part of a page or a script. */
  sheet: string;
  /** As the served text has them, or else as the browser does. */
  declarations: { text: string; place?: Place; served?: Position }[];
  isAsWritten: boolean;
  /** In the served sheet, or where a source map says that it came from. */
  place?: Place;
  isMapped: boolean;
}

export interface LoadedSheet {
  rules: LoadedRule[];
  /** Selectors that this browser does not know, such as another's prefixes. */
  dropped: string[];
}

export async function describeSheet({ url, rules }: PageSheet, text: string, page: Page): Promise<LoadedSheet> {
  const sheet = url && !/^(?:data|blob):/.test(url) ? fileName(url, new URL(page.url()).origin) : '';
  const map = await mapOf(url ?? '', text, page);
  const mappedPlace = ({ line, column }: Position): Place | undefined => map?.sourceOf(line - 1, column);
  const placeOf = (at: Position): Place | undefined => {
    const { file, line } = mappedPlace(at) ?? { file: sheet, line: at.line };
    return file ? { file, line } : undefined;
  };

  const blocks = parseBlocks(text);
  const twins = pair(rules, blocks);
  const paired = new Set(twins.values());
  return {
    dropped: blocks.filter((block) => !paired.has(block)).map(({ selector }) => plainSelector(selector)),
    rules: rules.map((rule) => {
      const block = twins.get(rule);
      const declarations = block
        ? block.declarations.map(({ text, ...served }) => ({ text, served, place: placeOf(served) }))
        : (parseBlocks(`a{${rule.declarations}}`)[0]?.declarations ?? []).map((one) => ({ text: one.text }));
      const isMapped = block !== undefined && mappedPlace(block) !== undefined;
      return {
        ...rule,
        sheet,
        declarations,
        isAsWritten: block !== undefined,
        place: block && placeOf(block),
        isMapped,
      };
    }),
  };
}

async function mapOf(sheet: string, text: string, page: Page): Promise<SourceMap | undefined> {
  const map = [...text.matchAll(/\/\*[#@] sourceMappingURL=(\S+?)\s*\*\//g)].at(-1)?.[1];
  return map ? SourceMap.load({ page: page.url(), sheet, map }, textFetcher(page)) : undefined;
}

/** Both lists are in the order of the text, but the browser has left out what it does not understand. */
function pair(rules: PageRule[], blocks: Block[]): Map<PageRule, Block> {
  const keysOf = (list: { selector: string }[]): string[] => list.map(({ selector }) => plainSelector(selector));
  const twins = new Map<PageRule, Block>();
  let [ruleAt, blockAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(keysOf(rules), keysOf(blocks))) {
    for (let step = 0; step < count && !added && !removed; step++) {
      twins.set(rules[ruleAt + step] as PageRule, blocks[blockAt + step] as Block);
    }
    if (!added) ruleAt += count;
    if (!removed) blockAt += count;
  }
  return twins;
}
