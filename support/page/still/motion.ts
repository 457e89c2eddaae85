import { runningAnimations } from '../dom/animations.js';
import { overrideAttribute, overrideStyle, type Undo } from '../dom/override.js';
import { focusedElement, rootsOf } from '../dom/tree.js';
import { rewindVideo } from './video.js';

/** Finishes what ends, and holds what does not at its start. Each change leaves an undo. */
export function stopAnimations(elements: Element[]): Undo[] {
  return runningAnimations(rootsOf(elements)).map(stopAnimation);
}

export function stopAnimation(animation: Animation): Undo {
  if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
    animation.finish();
    return () => {};
  }
  // Not pause(): after that, a CSS animation would ignore animation-play-state for good.
  const { currentTime, playbackRate } = animation;
  animation.playbackRate = 0;
  animation.currentTime = 0;
  return () => {
    if (animation.playState === 'idle') return;
    animation.playbackRate = playbackRate;
    animation.currentTime = currentTime;
  };
}

export function stopMedia(element: Element): Undo | undefined {
  if (isSlidingProgress(element)) return overrideAttribute(element, 'value', String(element.max * STOPPED_PROGRESS));
  if (element instanceof HTMLVideoElement) return rewindVideo(element);
  const isAnimatedSvg = element instanceof SVGAnimationElement && element.ownerSVGElement?.animationsPaused() === false;
  const svg = isAnimatedSvg ? element.ownerSVGElement : null;
  if (!svg) return undefined;
  const time = svg.getCurrentTime();
  svg.pauseAnimations();
  svg.setCurrentTime(PAST_ANY_INTRO_SECONDS);
  return () => {
    svg.setCurrentTime(time);
    svg.unpauseAnimations();
  };
}

/** The browser's own look of a bar with no value moves by the real clock. */
function isSlidingProgress(element: Element): element is HTMLProgressElement {
  return (
    element instanceof HTMLProgressElement && element.position < 0 && getComputedStyle(element).appearance !== 'none'
  );
}

/** Not a share that a page is likely to set, so a bar that loses its value still differs. */
const STOPPED_PROGRESS = 0.137;
const PAST_ANY_INTRO_SECONDS = 60;

export function hideCaret(): Undo | undefined {
  const focused = focusedElement();
  return focused?.matches(':read-write') ? overrideStyle(focused, { 'caret-color': 'transparent' }) : undefined;
}
