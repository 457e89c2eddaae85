import picomatch from 'picomatch';
import { glob } from 'tinyglobby';
import { Refusal } from '../host/errors.js';
import { crawl } from './crawl.js';
import { type NamedPage, nameFoundPages, nameListedPages } from './naming.js';
import type { Site } from './site.js';
import { urlPathOf } from './target.js';

const NOT_PAGES = ['node_modules', 'bower_components', 'playwright-report', 'test-results'].map(
  (dir) => `**/${dir}/**`,
);

/** The config's pages, else a folder's HTML files, else the app's links; narrowed by `--pages` globs. */
export async function findPages(site: Site, patterns: string[] = []): Promise<NamedPage[]> {
  const { config, app } = site;
  const isRouted = !app.dir || config.app.fallback !== undefined;
  // On an app with routes, a plain path needs no search, and may be a page that nothing links to.
  if (!config.pages && isRouted && patterns.length > 0 && !patterns.some((pattern) => /[*{[]/.test(pattern))) {
    return nameListedPages([...new Set(patterns)].map((pattern) => ({ path: pattern.replace(/^\/?/, '/') })));
  }
  const pages = config.pages
    ? nameListedPages(config.pages)
    : nameFoundPages(app.dir && !isRouted ? await htmlFilesIn(app.dir) : await crawl(site));
  if (patterns.length === 0) return pages;
  const selected = new Set(patterns.flatMap((pattern) => matching(pages, pattern)));
  return pages.filter((page) => selected.has(page));
}

async function htmlFilesIn(dir: string): Promise<string[]> {
  const files = await glob('**/*.{html,htm}', { cwd: dir, ignore: NOT_PAGES, caseSensitiveMatch: false });
  if (files.length > 0) return files.sort().map(urlPathOf);
  throw new Refusal(
    `${dir} holds no HTML file.`,
    'Give a built folder or a URL, or set `app` in paintproof.config.ts.',
  );
}

function matching(pages: NamedPage[], pattern: string): NamedPage[] {
  const bare = (text: string): string => text.replace(/^\.?\//, '') || 'index';
  const isMatch = picomatch(bare(pattern), { dot: true });
  const found = pages.filter(({ path, name }) =>
    [bare(path), name].some((text) => text === bare(pattern) || isMatch(text)),
  );
  if (found.length > 0) return found;
  const examples = pages.slice(0, 5).map(({ path }) => path);
  throw new Refusal(
    `No page matches "${pattern}".`,
    `The pages include ${examples.join(', ')}. \`**\` crosses folders.`,
  );
}
