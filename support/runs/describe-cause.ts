import type { Cause } from './record.js';

const LONGEST_VALUE = 60;
const KEPT_CONTEXT = 15;

/** One line, such as `td.total  padding-left 16px -> 24px   css/site.css:41`. It needs nothing of Node. */
export function describeCause(cause: Cause): string {
  const { selector, elements = 1, variable, note, source } = cause;
  const subject = selector && (elements > 1 ? `${selector} (${elements.toLocaleString('en-US')} elements)` : selector);
  const what = [whatHappened(cause), variable && `through ${variable}`, note && `(${note})`].filter(Boolean).join(' ');
  return [[subject, what].filter(Boolean).join('  '), source].filter(Boolean).join('   ');
}

function whatHappened({ kind, property, before = '', after = '' }: Cause): string {
  const [was, is] = excerpts(before, after);
  switch (kind) {
    case 'style':
      return `${property} ${was} -> ${is}`;
    case 'text':
      return `text ${JSON.stringify(was)} -> ${JSON.stringify(is)}`;
    case 'image':
      return before || after ? `image ${was} -> ${is}` : 'image changed';
    case 'font':
      return `font ${property}: ${was} -> ${is}`;
    case 'added':
    case 'removed':
      return before || after ? `${kind} ${JSON.stringify(was || is)}` : kind;
    case 'reordered':
      return 'changed places';
    case 'resource':
      return `${property}: ${was} -> ${is}`;
    case 'renderer':
      return `the renderer differs: ${before} -> ${after}`;
    case 'unexplained':
      return 'changed, and nothing in the DOM explains it';
  }
}

/** Long values are cut down to the place where they start to differ. */
function excerpts(before: string, after: string): string[] {
  if (Math.max(before.length, after.length) <= LONGEST_VALUE) return [before, after];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const start = shared > 2 * KEPT_CONTEXT ? shared - KEPT_CONTEXT : 0;
  const end = start + LONGEST_VALUE;
  return [before, after].map(
    (text) => `${start > 0 ? '…' : ''}${text.slice(start, end)}${text.length > end ? '…' : ''}`,
  );
}
