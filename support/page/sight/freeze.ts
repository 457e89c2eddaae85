import { runningAnimations } from '../dom/animations.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { restyle } from '../dom/restyle.js';
import { lineageOf } from '../dom/tree.js';

/** Holds every animation where it is. Afterwards each is where it would have been without the hold. */
export function freezeAnimations(roots: (Document | ShadowRoot)[]): Undo {
  const drawings = roots
    .flatMap((root) => [...root.querySelectorAll<SVGElement>('animate, animateTransform, animateMotion')])
    .flatMap(({ ownerSVGElement }) => ownerSVGElement ?? []);
  return undoAll([...runningAnimations(roots).map(freeze), ...drawings.map(freezeDrawing)]);
}

/** Not pause(): after that, a CSS animation would ignore animation-play-state for good. */
function freeze(animation: Animation): Undo {
  const { playbackRate, startTime } = animation;
  animation.playbackRate = 0;
  return () => {
    const isStillOurs = animation.playState === 'running' && animation.playbackRate === 0;
    if (animation.playbackRate === 0) animation.playbackRate = playbackRate;
    if (isStillOurs && startTime !== null) animation.startTime = startTime;
  };
}

function freezeDrawing(svg: SVGSVGElement): Undo {
  if (svg.animationsPaused()) return () => {};
  svg.pauseAnimations();
  return () => svg.unpauseAnimations();
}

const MOVERS = [
  'transform',
  'translate',
  'rotate',
  'scale',
  'left',
  'top',
  'right',
  'bottom',
  'margin-left',
  'margin-top',
  'width',
  'height',
];

/** Holds an element that a script moves by writing inline styles. Pinning `none` would make a stacking context. */
export function pin(element: Element): Undo {
  return restyle(
    lineageOf(element).map((member) => {
      const computed = getComputedStyle(member);
      const written = MOVERS.filter(
        (name) => (member as HTMLElement).style?.getPropertyValue(name) && computed.getPropertyValue(name) !== 'none',
      );
      return {
        element: member,
        style: Object.fromEntries(written.map((name) => [name, computed.getPropertyValue(name)])),
      };
    }),
  );
}
