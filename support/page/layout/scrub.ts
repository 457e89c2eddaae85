import { COPY_PARAMETER } from '../still/marks.js';

const COPY_IN_DATA = new RegExp(`;${COPY_PARAMETER}=\\d+`);
const LONGEST_VALUE = 1000;

/** FNV-1a. It tells two contents apart, and guards nothing. */
export function digestOf(content: string | Uint32Array): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < content.length; at++) {
    hash = Math.imul(
      hash ^ (typeof content === 'string' ? content.charCodeAt(at) : (content[at] as number)),
      0x1000193,
    );
    hash ^= hash >>> 15;
  }
  return (hash >>> 0).toString(36);
}

/** An address with no query, credentials, or port that the next run would change. */
export function stableUrl(url: string, ownOrigin: string): string {
  if (url.startsWith('data:')) return `data:${digestOf(url.replace(COPY_IN_DATA, ''))}`;
  if (url.startsWith('blob:')) return 'blob:';
  const bare = url.replace(/[?#].*$/s, '').replace(/^((?:\w+:)?\/\/)[^/]*@/, '$1');
  if (bare.startsWith(`${ownOrigin}/`)) return bare.slice(ownOrigin.length);
  return bare.replace(/^(\w+:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d+/, '$1').replace(/^file:.*\//, '');
}

export function scrubCss(value: string): string {
  if (!value.includes('url(') && !value.includes('?')) return shortened(value);
  const urls = /url\(\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^)]*))\s*\)/g;
  const stable = (_: string, ...forms: string[]): string =>
    `url("${stableUrl(forms[0] ?? forms[1] ?? forms[2] ?? '', location.origin)}")`;
  return scrubText(value.replace(urls, stable));
}

export function scrubText(text: string): string {
  return shortened(text.includes('?') ? text.replace(/\?[^\s"'?=]+=[^\s"']*/g, '?…') : text);
}

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}… ${digestOf(text)}` : text;
}
