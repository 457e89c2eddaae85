import type { Matrix, Point, Rect } from '../../image/geometry.js';

/** An element with this attribute, and all inside it, is absent from every measurement. */
export const OVERLAY_ATTRIBUTE = 'data-paintproof-overlay';

/** What is measured: all that an element paints, or its text alone. */
export type Subject = 'element' | 'text';

/**
 * How the subject is drawn for one capture. None moves it in the paint order while it can be seen.
 * - `magenta`, `green`: a flood of that colour in its place. Where the two differ, it reaches the screen.
 * - `tinted`: a translucent flood, with its content taken away.
 * - `bold`: text so thick that its pixels have the text's full colour.
 * - `bold-outline`: the same, in the colour of the letters' outline.
 */
export type Look = 'plain' | 'hidden' | 'magenta' | 'green' | 'tinted' | 'bold' | 'bold-outline';

export type CauseKind =
  | 'covered'
  | 'clipped'
  | 'scrolled'
  | 'off-screen'
  | 'not-rendered'
  | 'transparent'
  | 'camouflaged'
  | 'blank'
  | 'truncated'
  | 'contrast'
  | 'spill'
  | 'unclickable'
  | 'unknown';

export interface Cause {
  kind: CauseKind;
  /** Such as `covered by span.chip (position: relative)`. */
  text: string;
  /** Matches the culprit alone in its document or shadow root. */
  selector?: string;
  /** The culprit's box. */
  rect?: Rect;
}

/** A rectangle in which the subject may paint. */
export interface Part {
  rect: Rect;
  fill: 'solid' | 'text' | 'frame';
}

export interface Clip {
  rect: Rect;
  /** The squares in which rounded corners trim the content. */
  corners: Rect[];
}

/** An element's place in its own document. Rectangles start at that document's viewport. */
export interface Survey {
  name: string;
  box: Rect;
  parts: Part[];
  /** Innermost first. The last is the viewport. */
  clips: Clip[];
  scroll: Point;
  /** For a frame's element: from the frame's viewport to this one. */
  content?: Matrix;
  /** Some of it has a negative `z-index`, and so may lie under what the element's own box lies over. */
  sinks: boolean;
  /** The browser draws some of it over the flood. */
  hidesFlood: boolean;
  /** The flood is drawn once, not for each line or child. */
  isOneBox: boolean;
}

export interface TextRun {
  name: string;
  /** A square or so of text each. */
  cells: Rect[];
  /** Large text, as WCAG defines it. */
  isLarge: boolean;
  isOutlined: boolean;
  alpha: number;
}
