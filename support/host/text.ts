import { stripVTControlCharacters } from 'node:util';

export { count, duration, firstFew, shortened } from './wording.js';

/** Text from a page or a file, made safe for a terminal: it can neither move the cursor nor recolour. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '');
}

export function indent(text: string, prefix = '  '): string {
  return text.replace(/^(?=.)/gm, prefix);
}

export function lastLines(text: string, amount: number): string {
  return text.trimEnd().split('\n').slice(-amount).join('\n');
}

/** Query strings, fragments and credentials can hold secrets, so nothing stored keeps them. */
export function withoutSecrets(url: string): string {
  return url.replace(/[?#].*$/s, '').replace(/^(\w+:\/\/)[^/]*@/, '$1');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

export function lastOutput(output: string): string {
  return output.trim() ? `Its last output:\n${indent(printable(lastLines(output, 20)))}` : 'It printed nothing.';
}

/** How a run names the page at this address: by its path, unless it is not served over HTTP. */
export function pagePathOf(url: string): string {
  return withoutSecrets(url)
    .replace(/^https?:\/\/[^/]*/, '')
    .slice(0, 200);
}

export function columns(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
