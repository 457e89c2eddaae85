import { viewportScroller } from './scrolling.js';

/** Leaves out those driven by scrolling, which are already a function of the scroll position. */
export function runningAnimations(roots: (Document | ShadowRoot)[]): Animation[] {
  const isRunning = ({ playState, playbackRate, timeline }: Animation): boolean =>
    playState === 'running' && playbackRate !== 0 && timeline instanceof DocumentTimeline;
  return roots.flatMap((root) => root.getAnimations()).filter(isRunning);
}

/** The elements whose animations follow the window's scroll position. */
export function scrollDrivenElements(roots: (Document | ShadowRoot)[]): Element[] {
  return roots
    .flatMap((root) => root.getAnimations())
    .filter(({ timeline }) => timeline && Reflect.get(timeline, 'source') === viewportScroller())
    .flatMap(({ effect }) => (effect as KeyframeEffect | null)?.target ?? []);
}
