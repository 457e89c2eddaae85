import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { cdpOf } from '../browser/cdp.js';
import { PINNED_CONTEXT } from '../browser/options.js';
import { identify } from '../browser/renderer.js';
import { drawOnlyAStrip, parkPointer } from '../browser/window.js';
import { messageOf, Refusal } from '../host/errors.js';
import { Deadline, type Limits } from './deadline.js';
import { prepareContext, still } from './prepare.js';
import { requestLogOf } from './requests.js';
import { loadedFrames } from './settle.js';

export interface Visit {
  url: string;
  view: Pick<BrowserContextOptions, 'viewport' | 'colorScheme' | 'deviceScaleFactor' | 'storageState' | 'baseURL'>;
  /** Use a tab that has shown nothing else, and close it afterwards. Only such a tab may be resized. */
  alone?: boolean;
  /** Use a tab from a second pool, which other visits never see. */
  isSecondOpinion?: boolean;
}

/** A tab's memory grows with each page, in the browser and in Playwright's record of its requests. */
const MOST_LOADS = 40;

interface Tab {
  page: Page;
  viewKey: string;
}

/**
 * Loads pages with a held clock. Opening a context costs more than loading most pages, so a tab is
 * used again, but only when its last page left nothing that the next could find.
 */
export class Tabs {
  private readonly idle: Tab[] = [];
  private readonly loads = new WeakMap<Page, number>();
  private inUse = 0;
  private mostInUse = 0;

  constructor(
    private readonly browser: Browser,
    private readonly settings: Limits & { now: string },
  ) {}

  async visit<T>(visit: Visit, use: (page: Page) => Promise<T>): Promise<T> {
    // Going to a fragment of the address that a tab already shows would load nothing.
    const mayShare = !visit.alone && !visit.url.includes('#') && !visit.view.storageState;
    const viewKey = JSON.stringify([visit.isSecondOpinion ?? false, visit.view]);
    const page = (mayShare ? await this.takeIdle(viewKey) : undefined) ?? (await this.open(visit));
    const loads = (this.loads.get(page) ?? 0) + 1;
    this.loads.set(page, loads);
    this.mostInUse = Math.max(this.mostInUse, ++this.inUse);
    let isReusable = false;
    try {
      await this.load(page, visit.url);
      const result = await use(page);
      isReusable =
        mayShare &&
        loads < MOST_LOADS &&
        (await new Deadline(page, this.settings).race(isClean(page)).catch(() => false));
      return result;
    } finally {
      this.inUse--;
      if (isReusable) this.idle.push({ page, viewKey });
      else await page.context().close();
    }
  }

  /** Each worker may have two tabs waiting for it, one in each pool. Only tabs beyond those are closed. */
  private async takeIdle(viewKey: string): Promise<Page | undefined> {
    const match = this.idle.findIndex((tab) => tab.viewKey === viewKey);
    if (match >= 0) return this.idle.splice(match, 1)[0]?.page;
    if (this.idle.length >= 2 * this.mostInUse) await this.idle.shift()?.page.context().close();
    return undefined;
  }

  private async open({ view, alone }: Visit): Promise<Page> {
    const context = await this.browser.newContext({ ...PINNED_CONTEXT, ...view, acceptDownloads: false });
    await prepareContext(context, new Date(this.settings.now));
    const page = await context.newPage();
    await parkPointer(page);
    const { flavour } = (await identify(this.browser)).renderer;
    if (!alone && flavour === 'headless-shell') await drawOnlyAStrip(page);
    return page;
  }

  private async load(page: Page, url: string): Promise<void> {
    try {
      await new Deadline(page, this.settings).race(page.goto(url, { timeout: 0 }));
    } catch (error) {
      const problem = /net::\w+|Download is starting/.exec(messageOf(error))?.[0];
      if (!problem) throw error;
      throw new Refusal(`The page did not load: ${problem}.`, 'Mend the page, or leave it out of `pages`.');
    }
  }
}

async function isClean(page: Page): Promise<boolean> {
  const context = page.context();
  if (context.pages().length > 1 || page.url().includes('#')) return false;
  const cdp = await cdpOf(page);
  const [residues, cookies] = await Promise.all([
    Promise.all(loadedFrames(page).map((frame) => still.ask(frame, 'leavesResidue'))),
    context.cookies(),
    cdp.send('Page.resetNavigationHistory'),
    clearCache(page),
  ]);
  return !residues.includes(true) && cookies.length === 0;
}

/** A cached font or image is there when scripts first measure the page, and a fetched one is not. */
async function clearCache(page: Page): Promise<void> {
  const requests = requestLogOf(page);
  if (!requests.mayHaveCached) return;
  requests.mayHaveCached = false;
  await (await cdpOf(page)).send('Network.clearBrowserCache');
}
