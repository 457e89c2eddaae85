import { unescape as percentDecode } from 'node:querystring';
import type { PageSettings } from '../config/pages.js';
import { caseClash, caseKey, fileOfName } from '../goldens/names.js';
import { Refusal } from '../host/errors.js';
import { sha256 } from '../host/files.js';
import { groupBy } from '../host/maps.js';

export type NamedPage = PageSettings & { name: string };

const LONGEST_DERIVED_PART = 50;

const tag = (text: string): string => `~${sha256(text).slice(0, 8)}`;

/** `/` is `index`, and `/docs/intro.html` is `docs/intro`. A query string can hold secrets, so only its hash is used. */
export function nameOfPath(pagePath: string): string {
  const { pathname, search, hash } = new URL(pagePath, 'http://app/');
  const parts = `${pathname.replace(/\/$/, '/index').replace(/\.html?$/i, '')}${hash.replace(/\?.*/, tag)}`
    .split('/')
    .map((part) => percentDecode(part).replaceAll('/', '%2F').normalize())
    .filter((part) => !['', '.', '..'].includes(part))
    .map((part) => (part.length > LONGEST_DERIVED_PART ? [...part].slice(0, 30).join('') + tag(part) : part));
  return (parts.join('/') || 'index') + (search ? tag(search) : '');
}

/** The path as it is stored and shown: each value in its query is replaced by a tag. */
export function storedPath(pagePath: string): string {
  return pagePath.replace(/\?.*/s, (query) => query.replace(/(?<=[?&=])[^?&=]+(?=&|$)/g, tag));
}

/** Pages that the user listed: a clash of names is theirs to settle. */
export function nameListedPages(pages: PageSettings[]): NamedPage[] {
  const seen = new Map<string, NamedPage>();
  for (const page of pages) {
    const named = { ...page, name: page.name?.normalize() ?? nameOfPath(page.path) };
    fileOfName(named.name);
    const twin = seen.get(caseKey(named.name));
    if (twin && twin.name !== named.name) throw caseClash(twin.name, named.name);
    if (twin) {
      throw new Refusal(`${twin.path} and ${page.path} would share the golden "${named.name}".`, 'Give one a `name`.');
    }
    seen.set(caseKey(named.name), named);
  }
  return [...seen.values()];
}

/** Pages that paintproof found: where names clash, each gets a tag from its path. */
export function nameFoundPages(paths: string[]): NamedPage[] {
  const pages = paths.map((path) => ({ path, name: nameOfPath(path) }));
  const sharing = groupBy(pages, ({ name }) => caseKey(name));
  return pages.map(({ path, name }) => ({
    path,
    name: sharing.get(caseKey(name))?.length === 1 ? name : name + tag(path),
  }));
}
