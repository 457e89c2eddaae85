import type { Rect } from '../../image/geometry.js';

export const TEXT = '#text';
/** The `sheet` of a rule that stands for an element's `style` attribute. */
export const STYLE_ATTRIBUTE = 'style attribute';

/** `cut`: what it holds was left out. `blind`: it paints something that the page cannot read. */
export type NodeState = '' | 'cut' | 'masked' | 'blind';

/** An element, a pseudo-element or a run of text. Rows are in tree order. */
export type NodeRow = [
  depth: number,
  tag: string,
  id: string,
  classes: string,
  /** Its place among its parent's elements, from 1. */
  nth: number,
  look: number,
  /** In CSS pixels, with `x` and `y` from the parent's. */
  box: [x: number, y: number, width: number, height: number],
  /** Text, a field's value, or an image's address and digest. */
  content: string,
  state: NodeState,
];

/** A computed style, as its difference from an earlier look. An empty value takes a property away. */
export type LookRow = [base: number, values: Record<string, string>, rules: number[]];

export interface Rule {
  sheet: string;
  /** The at-rules around it, outermost first. */
  context: string;
  selector: string;
  /** Physical longhands and custom properties. */
  declarations: Record<string, string>;
}

/** A part of the image, and the band of the document that it shows. */
export interface View {
  imageTop: number;
  area: Rect;
  scrolled: { node: number; left: number; top: number }[];
}

export interface PageLayout {
  nodes: NodeRow[];
  looks: LookRow[];
  /** Only the rules that match a node. */
  rules: Rule[];
  /** For each property that a rule declares, its value where none does. */
  defaults: Record<string, string>;
  /** For each loaded font face, a measure of its glyphs. */
  fonts: Record<string, string>;
  /** A digest of each background image that could be read, by its address. Absent from the records of 0.1.0. */
  backgrounds?: Record<string, string>;
  views: View[];
}
