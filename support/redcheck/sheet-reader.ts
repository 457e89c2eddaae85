import type { Page, Request, Response } from 'playwright-core';
import type { PageSheet } from '../page/redcheck/format.js';
import { describeSheet, type LoadedSheet } from './loaded-rules.js';

/** A smaller sheet costs less to report again than to list in every page. */
const LARGE_SHEET_RULES = 100;

/** Joins the rules that pages report to the text that they were served as, once for each worker. */
export class SheetReader {
  /** The digests of the large sheets that it has. */
  readonly knownSheets: string[] = [];
  private readonly texts = new Map<string, Promise<string>>();
  private readonly readings: Promise<LoadedSheet>[] = [];
  private readonly reported = new Set<string>();

  keep(response: Response): void {
    if (response.request().resourceType() !== 'stylesheet' || !response.ok()) return;
    const url = firstOf(response.request()).url();
    if (this.texts.has(url)) return;
    // The body is gone if the page has already moved on. Its rules are then known only as the browser has them.
    const text = response.text().catch(() => '');
    this.texts.set(url, text);
  }

  /** A sheet that failed to load cannot be read either, and is no loss. */
  hasLoaded(url: string): boolean {
    return this.texts.has(url);
  }

  add(sheet: PageSheet, page: Page): void {
    if (sheet.rules.every(({ id }) => this.reported.has(id))) return;
    for (const { id } of sheet.rules) this.reported.add(id);
    if (sheet.rules.length >= LARGE_SHEET_RULES) this.knownSheets.push(sheet.digest);
    const served = Promise.resolve(sheet.text ?? this.texts.get(sheet.url ?? ''));
    this.readings.push(served.then((text) => describeSheet(sheet, text ?? '', page)));
  }

  /** Wait for it before a page closes, since a source map is fetched with the page's cookies. */
  idle(): Promise<unknown> {
    return Promise.all(this.readings);
  }

  /** The sheets that no test has passed on yet. */
  take(): Promise<LoadedSheet[]> {
    return Promise.all(this.readings.splice(0));
  }
}

/** A sheet keeps the address that it was asked for, whatever redirects followed. */
function firstOf(request: Request): Request {
  const earlier = request.redirectedFrom();
  return earlier ? firstOf(earlier) : request;
}
