import type { Rect } from '../../image/geometry.js';
import { shortSelector } from '../dom/selector.js';
import { ownTextOf, parentOf } from '../dom/tree.js';
import { type Box, subtreeOf } from './layout.js';
import type { Piece } from './pieces.js';
import type { Lead, Proof, Rule, Side } from './types.js';

/** Less than this is rounding. A fault's range runs as far as its depth exceeds it. */
export const SLACK = 0.75;

/** What pixels are asked about: an element, or only its own text. */
export type Party = Pick<Piece, 'box' | 'kind' | 'rects'>;

export interface Suspect extends Omit<Lead, 'part' | 'places'> {
  subject: Party;
  other?: Party;
  /** The box that the key is made from. Suspects with one key and different sites are repeats. */
  site: Box;
  /** The elements that the finding names. */
  named: Box[];
  /** Those of them that are out of place, as opposed to a container. */
  culprits: Box[];
  proof: Proof;
  region: Rect;
  /** Where the proof is sought. Default: the region. */
  probe?: Rect;
  side?: Side;
  describe(): string;
}

export function wholeOf(box: Box, rect = box.rect): Party {
  return { box, kind: 'panel', rects: [rect] };
}

const paths = new WeakMap<Element, string>();

/** Leaves out positions, numbers in ids and all but the first class, which is how the items of a list differ. */
function kindPath(element: Element | null): string {
  if (!element || element === document.body || element === document.documentElement) return '';
  const known = paths.get(element);
  if (known !== undefined) return known;
  const id = element.getAttribute('id')?.replace(/\d+/g, '*');
  const own = element.localName + (id ? `#${id}` : element.classList[0] ? `.${element.classList[0]}` : '');
  const path = [kindPath(parentOf(element)), own].filter(Boolean).join(' > ');
  paths.set(element, path);
  return path;
}

export function keyOf(rule: Rule, ...boxes: Box[]): string {
  const kinds = boxes.map(({ element }) => kindPath(element) || 'body');
  return `${rule}: ${kinds.sort().join(' with ')}`;
}

export function partOf({ key, rule, subject, other, side }: Suspect): string {
  const isWhole = rule === 'stray-wrap' || rule === 'narrow-range';
  const parties = isWhole ? [] : [subject, other].map((party) => party && kindPath(party.box.element) + party.kind);
  return [key, side, ...parties].join('|');
}

const LONGEST_QUOTE = 30;

/** As in `a.brand ("Acme")`. */
export function nameOf({ box, kind }: Pick<Party, 'box' | 'kind'>): string {
  const sources = kind === 'text' ? [box] : subtreeOf(box).filter(({ isVisible }) => isVisible);
  const texts = sources.flatMap(({ element }) => ownTextOf(element)).map(({ data }) => data);
  const letters = [...texts.join(' ').replace(/\s+/g, ' ').trim()];
  const quote =
    letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join('').trim()}…` : letters.join('');
  return shortSelector(box.element) + (quote ? ` ("${quote}")` : '');
}

export function px(depth: number): string {
  return `${Math.max(1, Math.round(depth))} px`;
}
