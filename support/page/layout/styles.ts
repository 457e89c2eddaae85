import type { LookRow, Rule } from './format.js';
import { scrubCss } from './scrub.js';

export type Values = Record<string, string>;

const words = (text: string): string[] => text.split(' ');
const SIDES = words('top right bottom left');
const CORNERS = words('top-left top-right bottom-right bottom-left').map((corner) => `border-${corner}-radius`);

const ALWAYS = words(
  'display position float visibility opacity color font-family font-size font-weight font-style line-height ' +
    'letter-spacing text-align text-transform text-decoration-line white-space-collapse text-wrap-mode ' +
    'vertical-align background-color background-image box-shadow overflow-x overflow-y transform filter outline-style',
);
/** `getComputedStyle` gives these as laid out, where a cause could not be told from its consequences. */
const AS_SPECIFIED = words('width height min-width min-height max-width max-height');

/** Properties that matter only at times. Leaving them out at other times makes the read faster and quieter. */
const AT_TIMES: [matters: (values: Values, tag: string) => boolean, names: string[]][] = [
  [(values) => values.position !== 'static', ['z-index']],
  [
    ({ display = '' }) => /flex|grid/.test(display),
    words('flex-direction flex-wrap justify-content align-items row-gap column-gap'),
  ],
  [(values) => values['background-image'] !== 'none', words('background-size background-position background-repeat')],
  [(values) => values['outline-style'] !== 'none', words('outline-width outline-color outline-offset')],
  [({ display }) => display === 'list-item', words('list-style-type list-style-position')],
  [(_, tag) => tag === 'table', words('border-collapse border-spacing')],
  [(_, tag) => tag === 'svg', words('fill stroke stroke-width')],
  [(_, tag) => tag === '::before' || tag === '::after', ['content']],
];

/** The common properties, and any other that one of the element's own rules declares. */
export function readValues(element: Element, pseudo: string, rules: Rule[]): Values {
  const resolved = getComputedStyle(element, pseudo);
  if (resolved.display === 'none') return { display: 'none' };
  const specified = pseudo ? undefined : element.computedStyleMap();
  const values: Values = {};
  const read = (name: string): void => {
    values[name] = scrubCss(resolved.getPropertyValue(name));
  };
  const readSpecified = (name: string): void => {
    values[name] = scrubCss(specified?.get(name)?.toString() ?? resolved.getPropertyValue(name));
  };
  const readUnlessZero = (shorthand: string, names: string[], reader: typeof read): void => {
    if (resolved.getPropertyValue(shorthand) !== '0px') names.forEach(reader);
    else for (const name of names) values[name] = '0px';
  };

  ALWAYS.forEach(read);
  if (values.transform !== 'none') readSpecified('transform');
  if (values.display !== 'inline' || element.childNodes.length === 0) AS_SPECIFIED.forEach(readSpecified);
  if (values.position !== 'static') SIDES.forEach(readSpecified);
  for (const side of SIDES) readSpecified(`margin-${side}`);
  readUnlessZero('padding', PADDINGS, readSpecified);
  readUnlessZero('border-radius', CORNERS, read);
  readUnlessZero('border-width', BORDER_WIDTHS, read);
  for (const side of SIDES) {
    if (values[`border-${side}-width`] !== '0px') [`border-${side}-style`, `border-${side}-color`].forEach(read);
  }
  const tag = pseudo || (element.namespaceURI?.endsWith('svg') ? 'svg' : element.localName);
  for (const [matters, names] of AT_TIMES) if (matters(values, tag)) names.forEach(read);
  for (const { declarations } of rules) {
    for (const name in declarations) if (!(name in values) && !READ_ELSEWHERE.test(name)) readSpecified(name);
  }
  return values;
}

const PADDINGS = SIDES.map((side) => `padding-${side}`);
const BORDER_WIDTHS = SIDES.map((side) => `border-${side}-width`);
const READ_ELSEWHERE =
  /^(--|all$|border-(top|right|bottom|left)-(style|color)|outline-|background-(position|size|repeat)|(top|right|bottom|left|z-index)$)/;

/** Keeps each distinct style once. */
export class Looks {
  readonly rows: LookRow[] = [];
  private readonly values: Values[] = [];
  private readonly ids = new Map<string, number>();

  add(values: Values, rules: number[], base: number): number {
    const key = `${rules}|${Object.values(values).join('|')}`;
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const inherited = this.values[base] ?? {};
    const own: Values = {};
    for (const name in inherited) if (!(name in values)) own[name] = '';
    for (const name in values) if (values[name] !== inherited[name]) own[name] = values[name] as string;
    this.values.push(values);
    this.ids.set(key, this.rows.length);
    return this.rows.push([base, own, rules]) - 1;
  }
}
