import pLimit from 'p-limit';
import { Deadline } from '../capture/deadline.js';
import { requestLogOf } from '../capture/requests.js';
import { PATIENCE_AFTER_LOAD_MS, settle } from '../capture/settle.js';
import { Refusal } from '../host/errors.js';
import type { Site } from './site.js';
import { visitOf } from './visit.js';

const FILE_EXTENSION =
  /\.(?:pdf|zip|t?gz|xz|bz2|tar|dmg|exe|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|css|m?js|json|xml|rss|atom|txt|csv|md|ics|woff2?|docx?|xlsx?)$/i;
/** Following one of these would end the signed-in session that the other pages need. */
const SIGN_OUT = /\b(?:log|sign)[-_]?(?:out|off)\b/i;
const CRAWL_WIDTH = 1280;

/** The paths of the same-origin pages that links lead to from the app's address, as a browser sees them. */
export async function crawl(site: Site): Promise<string[]> {
  const { crawlLimit } = site.config;
  const limit = pLimit(site.workers);
  const start = new URL(site.app.url);
  const seen = new Set([identityOf(start)]);
  const pages: string[] = [];
  // Level by level, so that the spelling kept for a page does not depend on which load ended first.
  for (let level = [start]; level.length > 0; ) {
    const found = await Promise.all(level.map((url) => limit(() => linksOn(site, url))));
    pages.push(...level.filter((_, index) => found[index]).map(pathOf));
    level = found
      .flatMap((links = [], index) => {
        const urls = links.flatMap((link) => URL.parse(link) ?? []);
        // Sorting, filters and pagination combine without end, so one query does not lead on to another.
        return level[index]?.search && level[index] !== start ? urls.filter(({ search }) => !search) : urls;
      })
      .filter((url) => url.origin === start.origin && !FILE_EXTENSION.test(url.pathname) && !SIGN_OUT.test(pathOf(url)))
      .filter((url) => !seen.has(identityOf(url)) && seen.add(identityOf(url)));
    if (seen.size > crawlLimit) {
      throw new Refusal(
        `The app links to more than ${crawlLimit} pages, such as ${level.at(-1)?.pathname}.`,
        'Name the ones to check with `pages` in the config or --pages /path, or raise `crawlLimit`.',
      );
    }
  }
  return pages.sort();
}

/** A fragment is a page of its own only when it is a route, as in `#/orders`. */
function pathOf({ pathname, search, hash }: URL): string {
  return pathname + search + (/^#!?\/./.test(hash) ? hash : '');
}

function identityOf(url: URL): string {
  return pathOf(url).replace(/\/(?:index\.html?)?(?=$|[?#])/, '');
}

/** Nothing when the address is no page of the app. A broken page has no links, and its shot reports the fault. */
async function linksOn({ tabs, config, app }: Site, url: URL): Promise<string[] | undefined> {
  try {
    return await tabs.visit(visitOf(config, app, { path: pathOf(url) }, CRAWL_WIDTH), async (page) => {
      const deadline = new Deadline(page, config);
      await settle(page, { ...config, patience: PATIENCE_AFTER_LOAD_MS, wholePage: false }, deadline);
      if (new URL(page.url()).origin !== url.origin) return undefined;
      if ((requestLogOf(page).status ?? 200) >= 400) return [];
      if (!(await page.evaluate<string>('document.contentType')).includes('html')) return undefined;
      const links = await page
        .locator('a[href]:not([download], [rel~=nofollow])')
        .evaluateAll((anchors) => anchors.map((anchor) => String((anchor as HTMLAnchorElement).href)));
      // Below the app's own address, `#/x` is a place in one page, as in an API reference, and not a route.
      return url.pathname === new URL(app.url).pathname ? links : links.map((link) => link.replace(/#.*/s, ''));
    });
  } catch (error) {
    return String(error).includes('Download is starting') ? undefined : [];
  }
}
