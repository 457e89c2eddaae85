/** The function that the driver exposes to every frame. */
export const BINDING = '__paintproofGuide';

export type Choice = 'continue' | 'show' | 'done' | 'finish';

export interface Card {
  /** Such as `Step 2 of 5`. */
  heading: string;
  title: string;
  text?: string;
  list?: string[];
  /** What to do now. */
  prompt?: string;
  isFailure?: boolean;
  /** Enter presses the first. */
  buttons: { choice: Choice; label: string }[];
}

export interface GateState {
  /** Tab and Escape belong to the guide for a person, and to the page for a script. */
  operator: 'person' | 'script';
  /** Whether input passes through the holes. None ever passes elsewhere. */
  isOpen: boolean;
  /** Whether Tab has stops in other frames too. */
  spansFrames: boolean;
}

export type Signal =
  | { type: 'loaded' }
  | { type: 'passed'; isMove: boolean }
  | { type: 'missed'; what: string }
  | { type: 'chose'; choice: Choice | 'first' }
  | { type: 'tabbedOut'; backwards: boolean }
  | { type: 'event'; name: string; detail: unknown };
