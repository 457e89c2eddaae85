import type { CDPSession, Page } from 'playwright-core';
import { cached } from '../host/maps.js';
import { type CssSource, excerpt, fileName, SourceMap } from './source-map.js';

export interface SourceRange {
  startLine: number;
  startColumn: number;
  endLine: number;
  endColumn: number;
}

/** The part of DevTools' `CSSStyleSheetHeader` that is used here. */
export interface SheetHeader {
  styleSheetId: string;
  sourceURL: string;
  sourceMapURL?: string;
  isInline: boolean;
  startLine: number;
  ownerNode?: number;
}

const MAP_TIMEOUT_MS = 5000;

/** Finds the file and line of a range in one of a page's style sheets, through source maps. */
export class CssSources {
  /** The page's sheets, by id. */
  readonly sheets = new Map<string, SheetHeader>();
  private readonly texts = new Map<string, Promise<string[]>>();
  private readonly maps = new Map<string, Promise<SourceMap | undefined>>();

  private constructor(
    private readonly page: Page,
    /** A session of its own, with the DOM and CSS domains on. */
    readonly cdp: CDPSession,
  ) {
    cdp.on('CSS.styleSheetAdded', ({ header }) => this.sheets.set(header.styleSheetId, header));
  }

  static async open(page: Page): Promise<CssSources> {
    const sources = new CssSources(page, await page.context().newCDPSession(page));
    const { cdp } = sources;
    await Promise.all([cdp.send('DOM.enable'), cdp.send('CSS.enable'), cdp.send('DOM.getDocument', { depth: 0 })]);
    return sources;
  }

  close(): Promise<void> {
    return this.cdp.detach();
  }

  /** `range` is as DevTools gives it: from 0, and from the sheet's own start. `property` is what it declares. */
  async locate(styleSheetId: string, range: SourceRange, property?: string): Promise<CssSource | undefined> {
    const sheet = this.sheets.get(styleSheetId);
    if (!sheet) return undefined;
    const map = await cached(this.maps, styleSheetId, () => this.loadMap(sheet));
    const mapped = map?.sourceOf(range.startLine, range.startColumn, property);
    if (mapped) return mapped;
    const read = async (): Promise<string[]> =>
      (await this.cdp.send('CSS.getStyleSheetText', { styleSheetId })).text.split('\n');
    const line = (await cached(this.texts, styleSheetId, read))[range.startLine] ?? '';
    const end = range.endLine === range.startLine ? range.endColumn : undefined;
    return {
      file: await this.fileOf(sheet),
      line: sheet.startLine + range.startLine + 1,
      text: excerpt(line, range.startColumn, end),
    };
  }

  private async loadMap({ sourceURL, sourceMapURL }: SheetHeader): Promise<SourceMap | undefined> {
    if (!sourceMapURL) return undefined;

    return SourceMap.load({ page: this.page.url(), sheet: sourceURL, map: sourceMapURL }, textFetcher(this.page));
  }

  private async fileOf({ sourceURL, isInline, ownerNode }: SheetHeader): Promise<string> {
    const { origin } = new URL(this.page.url());
    const isDocument = sourceURL.split('#')[0] === this.page.url().split('#')[0];
    if (sourceURL && (isInline || !isDocument)) return fileName(sourceURL, origin).replace(/(^|\/)$/, '$1index.html');
    const owner = ownerNode ? await this.cdp.send('DOM.describeNode', { backendNodeId: ownerNode }) : undefined;
    const attributes = owner?.node.attributes ?? [];
    const viteFile = attributes.indexOf('data-vite-dev-id');
    return viteFile >= 0 ? fileName(attributes[viteFile + 1] ?? '', origin) : '<style> from a script';
  }
}

/** Fetches with the page's cookies, and follows no redirect. */
export function textFetcher(page: Page): (url: string) => Promise<string> {
  const options = { timeout: MAP_TIMEOUT_MS, maxRedirects: 0, failOnStatusCode: true };
  return async (url) => (await page.request.get(url, options)).text();
}
