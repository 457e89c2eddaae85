import { cached } from '../../host/maps.js';
import { INVISIBLE_OUTLINE, isPicturedVideo } from '../still/marks.js';
import type { LookRow, Rule } from './format.js';
import { scrubCss } from './scrub.js';

export type Values = Map<string, string>;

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
  [(values) => values.get('position') !== 'static', ['z-index']],
  [
    (values) => /flex|grid/.test(values.get('display') ?? ''),
    words('flex-direction flex-wrap justify-content align-items row-gap column-gap'),
  ],
  [
    (values) => values.get('background-image') !== 'none',
    words('background-size background-position background-repeat'),
  ],
  [(values) => values.get('outline-style') !== 'none', words('outline-width outline-color outline-offset')],
  [(values) => values.get('display') === 'list-item', words('list-style-type list-style-position')],
  [(_, tag) => /^(input|select|button|textarea|progress|meter)$/.test(tag), words('appearance box-sizing')],
  [(_, tag) => tag === 'table', words('border-collapse border-spacing')],
  [(_, tag) => tag === 'svg', words('fill stroke stroke-width')],
  [(_, tag) => tag === '::before' || tag === '::after', ['content']],
];

const MARGINS = SIDES.map((side) => `margin-${side}`);
const PADDINGS = SIDES.map((side) => `padding-${side}`);
const BORDERS = new Map(
  SIDES.map((side) => [`border-${side}-width`, words(`border-${side}-style border-${side}-color`)]),
);
const BORDER_WIDTHS = [...BORDERS.keys()];
const READ_ELSEWHERE =
  /^(--|all$|border-(top|right|bottom|left)-(style|color)|outline-|background-(position|size|repeat)|(top|right|bottom|left|z-index)$)/;

const declaredNames = new WeakMap<Rule, string[]>();

function namesIn(rule: Rule): string[] {
  return cached(declaredNames, rule, () => Object.keys(rule.declarations).filter((name) => !READ_ELSEWHERE.test(name)));
}

/** A slider's thumb, say. It has no computed style that a page can read, so what is declared must do. */
export const isControlPart = (pseudo: string): boolean => pseudo.startsWith('::-webkit-');

/** The common properties, and any other that one of the element's own rules declares. */
export function readValues(element: Element, pseudo: string, rules: Rule[]): Values {
  if (isControlPart(pseudo)) return new Map(rules.flatMap(({ declarations }) => Object.entries(declarations)));
  const resolved = getComputedStyle(element, pseudo);
  if (resolved.display === 'none') return new Map([['display', 'none']]);
  const specified = pseudo ? undefined : element.computedStyleMap();
  const values: Values = new Map();
  const read = (name: string): unknown => values.set(name, resolved.getPropertyValue(name));
  const readSpecified = (name: string): unknown =>
    values.set(name, specified?.get(name)?.toString() ?? resolved.getPropertyValue(name));
  const readUnlessZero = (shorthand: string, names: string[], reader: typeof read): void => {
    if (resolved.getPropertyValue(shorthand) !== '0px') names.forEach(reader);
    else for (const name of names) values.set(name, '0px');
  };

  ALWAYS.forEach(read);
  if (isPicturedVideo(element)) values.set('background-image', 'none');
  if (values.get('outline-style') !== 'none' && resolved.outline === INVISIBLE_OUTLINE)
    values.set('outline-style', 'none');
  if (values.get('transform') !== 'none') readSpecified('transform');
  if (values.get('display') !== 'inline' || element.childNodes.length === 0) AS_SPECIFIED.forEach(readSpecified);
  if (values.get('position') !== 'static') SIDES.forEach(readSpecified);
  MARGINS.forEach(readSpecified);
  readUnlessZero('padding', PADDINGS, readSpecified);
  readUnlessZero('border-radius', CORNERS, read);
  readUnlessZero('border-width', BORDER_WIDTHS, read);
  for (const [width, others] of BORDERS) if (values.get(width) !== '0px') others.forEach(read);
  const tag = pseudo || (element.namespaceURI?.endsWith('svg') ? 'svg' : element.localName);
  for (const [matters, names] of AT_TIMES) if (matters(values, tag)) names.forEach(read);
  for (const rule of rules) for (const name of namesIn(rule)) if (!values.has(name)) readSpecified(name);
  return values;
}

/** Read from a pseudo-element that no sheet styles. An inherited property has the root's value there. */
export function defaultsFor(rules: Rule[]): Record<string, string> {
  const unstyled = getComputedStyle(document.head ?? document.documentElement, '::first-letter');
  const names = new Set(rules.flatMap(({ declarations }) => Object.keys(declarations)));
  const uncommon = [...names].filter((name) => !name.startsWith('--') && !ALWAYS.includes(name));
  return Object.fromEntries(uncommon.map((name) => [name, scrubCss(unstyled.getPropertyValue(name))]));
}

/** Keeps each distinct style once. */
export class Looks {
  readonly rows: LookRow[] = [];
  /** Each `background-image`, with its addresses whole. */
  readonly backgrounds = new Set<string>();
  private readonly values: Values[] = [];
  private readonly ids = new Map<string, number>();

  add(values: Values, rules: number[], base: number): number {
    const key = `${rules}|${[...values.values()].join('|')}`;
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const inherited: Values = this.values[base] ?? new Map();
    const own: LookRow[1] = {};
    for (const name of inherited.keys()) if (!values.has(name)) own[name] = '';
    for (const [name, value] of values) if (value !== inherited.get(name)) own[name] = scrubCss(value);
    this.backgrounds.add(values.get('background-image') ?? '');
    this.values.push(values);
    this.ids.set(key, this.rows.length);
    return this.rows.push([base, own, rules]) - 1;
  }
}
