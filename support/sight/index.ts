export type { Cause, CauseKind, Point } from '../page/sight/types.js';
export { OVERLAY_ATTRIBUTE } from '../page/sight/types.js';
export { type Containment, measureContainment } from './inside.js';
export { measureReach, type Reach, type ReachOptions, scrollToReach } from './reach.js';
export { measureReadability, type Readability, type ReadabilityOptions } from './readable.js';
export { rememberScrolling } from './scroll.js';
export { type Finding, measureSight, type Sight } from './seen.js';
export type { SightOptions } from './staging.js';
export type { Target } from './target.js';
