import { Refusal } from '../host/errors.js';

const LONGEST_PART_BYTES = 240;

/** What some file system forbids or alters, and `%` itself, so that no two names share a file. */
const UNSAFE = /[%<>:"\\|?*\p{Cc}]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./giu;

function escapePart(part: string): string {
  return part.replace(UNSAFE, (character) =>
    Buffer.from(character).toString('hex').replace(/../g, '%$&').toUpperCase(),
  );
}

/** The golden's path inside `goldens/`. A `/` in the name makes a folder. */
export function fileOfName(name: string): string {
  const parts = name.normalize().split('/');
  const refuse = (why: string): Refusal =>
    new Refusal(`${JSON.stringify(name)} cannot name a golden: ${why}.`, "Use a name such as 'orders/empty'.");
  if (parts.some((part) => ['', '.', '..'].includes(part))) throw refuse('a part of it is empty, "." or ".."');
  const escaped = parts.map(escapePart);
  if (escaped.some((part) => Buffer.byteLength(part) > LONGEST_PART_BYTES)) throw refuse('it is too long for a file');
  return `${escaped.join('/')}.png`;
}

export function nameOfFile(file: string): string {
  const decode = (escaped: string): string => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString();
  return file
    .replace(/\.png$/, '')
    .replace(/(?:%[0-9A-F]{2})+/g, decode)
    .normalize();
}

/** Names with the same key are one file on macOS and Windows. */
export function caseKey(name: string): string {
  return name.normalize().toLowerCase();
}

export function caseClash(name: string, other: string): Refusal {
  return new Refusal(
    `"${name}" and "${other}" differ only in case, so they are one file on macOS and Windows.`,
    'Rename one of them, or delete the golden that is no longer used.',
  );
}
