import { stripVTControlCharacters } from 'node:util';

export { count, duration } from './count.js';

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
