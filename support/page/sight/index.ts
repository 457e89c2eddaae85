import type { Point, Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { restyle } from '../dom/restyle.js';
import { shortSelector } from '../dom/selector.js';
import { absenceOf, blanknessOf } from './causes.js';
import { isolate as isolateElement, shift as shiftElement } from './isolate.js';
import { rememberScrolling } from './reach.js';
import { boxesOf, spillerOf, withoutHalos } from './spill.js';
import { Stage, type StageOptions } from './stage.js';
import { suspectsOf } from './suspects.js';
import { runOf, truncationOf } from './text.js';
import type { Cause, Look, Survey, TextRun } from './types.js';

export { interceptions, scrollTowards } from './reach.js';

let current: Stage | undefined;

function stage(): Stage {
  if (!current) throw new Error('paintproof: the document was replaced');
  return current;
}

export function begin(element: Element, options: StageOptions): Survey {
  end();
  current = new Stage(element, options);
  return current.survey;
}

/** Undoes everything, and says whether the element kept still. */
export function end(): boolean {
  const ending = current;
  current = undefined;
  return ending?.end() ?? false;
}

/** Throws in a document that has replaced the staged one. */
export function confirmStage(): void {
  stage();
}

export function show(look: Look): void {
  stage().show(look);
}

/** Waits for two frames without timers, which the page's clock may be holding. */
export async function painted(): Promise<void> {
  for (let frame = 0; frame < 2; frame++) {
    await new Promise<void>((resolve) => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(0);
      });
      observer.observe(document.documentElement);
    });
  }
}

export function isolate(): void {
  const { element, view, roots, survey } = stage();
  const hasBody = survey.parts.some(({ fill }) => fill !== 'frame');
  stage().arrange(() => undoAll([restyle(hasBody ? withoutHalos(element) : []), isolateElement(element, view, roots)]));
}

export function shift(by: Point): boolean {
  return stage().arrange(() => shiftElement(stage().element, by));
}

export function dropHalos(): void {
  stage().arrange(() => restyle(withoutHalos(stage().element)));
}

export function takeBack(amount?: number): void {
  stage().takeBack(amount);
}

export function absence(): Cause | undefined {
  return absenceOf(stage().element);
}

export function blankness(): Cause {
  return blanknessOf(stage().element);
}

export function clipCause(index: number): Cause | undefined {
  return stage().clipCause(index);
}

export function lineUp(points: Point[]): number {
  stage().show('plain');
  stage().suspects = suspectsOf(stage().element, points, stage().roots);
  return stage().suspects.length;
}

/** Takes a suspect out of the way, and gives what to say if that helps. */
export function lift(index: number): Cause | undefined {
  const suspect = stage().suspects[index];
  const cause = suspect?.cause();
  stage().arrange(() => suspect && restyle(suspect.lift));
  return cause;
}

export function textRuns(): TextRun[] {
  return stage().writings.map((writing) => runOf(writing, stage().view));
}

export function truncation(): Cause | undefined {
  const { writings, element } = stage();
  for (const writing of writings) {
    const cause = truncationOf(writing, element);
    if (cause) return cause;
  }
  return undefined;
}

export function outline(element: Element): { name: string; boxes: Rect[] } {
  return { name: shortSelector(element), boxes: boxesOf(element) };
}

export function spiller(boxes: Rect[], spill: Rect): Cause {
  return spillerOf(stage().element, boxes, spill);
}

export function scrollMemory(element: Element): Undo {
  return rememberScrolling(element);
}
