import type { Page, Request, Response } from 'playwright-core';
import type { PageSheet } from '../page/redcheck/format.js';
import { describeSheet, type LoadedSheet } from './loaded-rules.js';

/** Joins the rules that pages report to the text that they were served as, once for each worker. */
export class SheetReader {
  private readonly texts = new Map<string, Promise<string>>();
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

  isNew({ rules }: PageSheet): boolean {
    return rules.some(({ id }) => !this.reported.has(id));
  }

  async read(sheet: PageSheet, page: Page): Promise<LoadedSheet> {
    for (const { id } of sheet.rules) this.reported.add(id);
    return describeSheet(sheet, sheet.text ?? (await this.texts.get(sheet.url ?? '')) ?? '', page);
  }
}

/** A sheet keeps the address that it was asked for, whatever redirects followed. */
function firstOf(request: Request): Request {
  const earlier = request.redirectedFrom();
  return earlier ? firstOf(earlier) : request;
}
