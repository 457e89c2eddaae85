import type { Rect } from '../../image/geometry.js';

export const RULES = ['collision', 'spill', 'cut-off', 'off-screen', 'stray-wrap', 'narrow-range'] as const;
export type Rule = (typeof RULES)[number];
export type Side = 'left' | 'right' | 'top' | 'bottom';

/**
 * What the other widths must show before a suspect counts, since a designer could have meant it.
 * `if-clean-wider`: its elements are on show and in order at a greater width.
 * `if-gradual`: it also sets in between two breakpoints, where no rule of the page asks for it.
 * `if-continuous`: it also grows from nothing there, which a script's own breakpoint does not.
 */
export const DOUBTS = ['none', 'if-clean-wider', 'if-gradual', 'if-continuous'] as const;
export type Doubt = (typeof DOUBTS)[number];

/** What geometry proposes at one width. */
export interface Lead {
  /** Equal for one fault at every width, and for its repeats in a list or a table. */
  key: string;
  /** Tells apart the elements that share a key, of which only some may be at fault. */
  part: string;
  rule: Rule;
  doubt: Doubt;
  /** How far it goes wrong, in CSS pixels. */
  depth: number;
  /** The places in the tree of the elements that it names. */
  places: string[];
}

export interface Sample {
  leads: Lead[];
  /** By the key that a stray wrap would have: how many such rows take more than one line. */
  brokenRows: Record<string, number>;
}

export interface Exemption {
  rule?: Rule;
  selector?: string;
}

export interface SurveyOptions {
  exemptions: Exemption[];
  /** Remember this layout, for a later `between`. */
  keep?: boolean;
  /** The kept widths on either side of the few pixels that this width lies in. */
  between?: [number, number];
}

/** What the pixels have to show. */
export type Proof =
  /** The subject's ink is lost under the other element. */
  | 'covered'
  /** Both put ink in one place. */
  | 'overprinted'
  /** The subject paints past an edge that can be seen. */
  | 'crosses-edge'
  /** The subject paints in the region. */
  | 'painted'
  /** Some of the subject is seen, and some is not. */
  | 'sliced'
  /** Nothing of the subject is drawn, so there is nothing to look at. */
  | 'absent';

export type Look = 'plain' | 'hidden' | 'flooded';

/** A suspect, ready to be looked at. Rectangles are in the coordinates of a screenshot. */
export interface Exhibit {
  sentence: string;
  selectors: string[];
  /** The first selector of each repeat. */
  alike: string[];
  repeats: number;
  /** The places in the tree of the elements at fault. An ancestor's is a prefix of its descendants'. */
  places: string[];
  proof: Proof;
  isText: boolean;
  region: Rect;
  /** Where the proof is sought. */
  probe: Rect;
  side?: Side;
  subject: Rect;
  other?: Rect;
  viewport: Rect;
  page: Rect;
}
