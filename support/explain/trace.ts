import type { CDPSession, Page } from 'playwright-core';
import { cached } from '../host/maps.js';
import { physicalName } from '../page/layout/names.js';
import type { RunFolder } from '../runs/folder.js';
import type { RankedCause } from './causes.js';
import type { Change } from './changes.js';
import { CssSources, type SourceRange } from './css-sources.js';
import { keyOf, rulesDeclaring } from './edits.js';
import { layoutModule } from './layout.js';
import type { CssSource } from './source-map.js';
import { isPseudo, type LayoutNode } from './tree.js';

/** Answers that hold for a whole run, since one edit tends to show in many of its shots. */
const caches = new WeakMap<RunFolder, Map<string, Promise<CssSource | undefined>>>();

const MOST_TRACED = 20;

/** Sets `source` on the leading style causes. The page must be the one whose layout was read last. */
export async function addSources(page: Page, causes: RankedCause[], run: RunFolder): Promise<void> {
  const cache = cached(caches, run, () => new Map());
  let opening: Promise<CssSources> | undefined;
  try {
    for (const { cause, lead } of causes.filter(({ cause }) => cause.kind === 'style').slice(0, MOST_TRACED)) {
      const { node, property = '' } = lead?.edit ?? (lead as Change);
      // Nothing declares a pseudo-element that is gone.
      if (lead && isPseudo(lead.node) && !lead.node.twin && node !== lead.node) continue;
      const rules = rulesDeclaring(node, property);
      const trace = async (): Promise<CssSource | undefined> => {
        opening ??= CssSources.open(page);
        return winningDeclaration(page, await opening, node, property);
      };
      const key = JSON.stringify([
        property,
        rules.map((rule) => [rule.sheet || page.url(), keyOf(rule), rule.declarations[property]]),
      ]);
      const isCacheable = lead?.edit && !rules.some(({ context }) => context.includes('@container'));
      const tracing = (isCacheable && cache.get(key)?.catch(trace)) || trace();
      if (isCacheable) cache.set(key, tracing);
      const source = await tracing;
      if (source)
        Object.assign(cause, { source: `${source.file}:${source.line}`, sourceLine: source.text || undefined });
    }
  } finally {
    await (await opening)?.close();
  }
}

interface Declaration {
  name: string;
  value: string;
  important?: boolean;
  disabled?: boolean;
  parsedOk?: boolean;
  range?: SourceRange;
}

interface Candidate extends Declaration {
  styleSheetId?: string;
  layer: string;
}

async function winningDeclaration(
  page: Page,
  sources: CssSources,
  node: LayoutNode,
  property: string,
): Promise<CssSource | undefined> {
  const { cdp } = sources;
  const { nodeId, pseudo } = await nodeInDevTools(cdp, node);
  const matched = await cdp.send('CSS.getMatchedStylesForNode', { nodeId });
  const rules = pseudo
    ? matched.pseudoElements?.find(({ pseudoType }) => `::${pseudoType}` === pseudo)?.matches
    : matched.matchedCSSRules;
  // DevTools lists rules from the weakest to the strongest, as if nothing were important.
  const declarations: Candidate[] = [
    ...(rules ?? [])
      .filter(({ rule }) => rule.origin === 'regular')
      .flatMap(({ rule: { style, styleSheetId, layers = [] } }) =>
        style.cssProperties.map((each) => ({
          ...each,
          styleSheetId,
          layer: layers.map(({ text }) => text || '?').join(),
        })),
      ),
    ...((isPseudo(node) ? undefined : matched.inlineStyle)?.cssProperties ?? []).map((each) => ({
      ...each,
      layer: '',
    })),
  ].filter(({ range, disabled, parsedOk }) => range && !disabled && parsedOk !== false);
  const longhands = await layoutModule.call(page, 'longhandsOfAll', [...new Set(declarations.map(({ name }) => name))]);
  const isRightToLeft = node.look.values.direction === 'rtl';
  const sets = ({ name }: Declaration): boolean =>
    name === property ||
    (longhands[name] ?? []).some(
      (each) => [each, each.replace(/-[xy]$/, '')].includes(property) || physicalName(each, isRightToLeft) === property,
    );
  const winner = strongest(declarations.filter(sets));
  return winner?.styleSheetId && winner.range
    ? sources.locate(winner.styleSheetId, winner.range, winner.name)
    : undefined;
}

/** To DevTools a placeholder is no pseudo-element, but an element in the field's own shadow root. */
async function nodeInDevTools(cdp: CDPSession, node: LayoutNode): Promise<{ nodeId: number; pseudo?: string }> {
  const expression = `globalThis[Symbol.for('paintproof.layout')].elementOf(${node.index})`;
  const { objectId = '' } = (await cdp.send('Runtime.evaluate', { expression })).result;
  const { nodeId } = await cdp.send('DOM.requestNode', { objectId });
  if (node.tag !== '::placeholder') return { nodeId, pseudo: isPseudo(node) ? node.tag : undefined };
  const field = await cdp.send('DOM.describeNode', { nodeId, depth: 2, pierce: true });
  const part = field.node.shadowRoots?.[0]?.children?.find(({ attributes }) => attributes?.includes('placeholder'));
  if (!part) return { nodeId, pseudo: node.tag };
  const { nodeIds } = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds: [part.backendNodeId] });
  return { nodeId: nodeIds[0] ?? nodeId };
}

/** Among important declarations the style attribute wins, and then the earliest layer. */
function strongest(candidates: Candidate[]): Candidate | undefined {
  const important = candidates.filter((each) => each.important);
  if (important.length === 0) return candidates.at(-1);
  return (
    important.findLast(({ styleSheetId }) => !styleSheetId) ??
    important.findLast(({ layer }) => layer === important[0]?.layer)
  );
}
