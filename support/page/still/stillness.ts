import type { Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { isScrollable, jumpTo, rememberScroll, viewportScroller } from '../dom/scrolling.js';
import { allElements } from '../dom/tree.js';
import { withdrawGuide } from '../guide/withdraw.js';
import { finishControlTransitions } from './control-parts.js';
import { rememberScrollAround } from './framing.js';
import { renewLayers } from './layers.js';
import { insistOnWebFonts, loadEagerly, waitUntilDrawable } from './loading.js';
import { hideMasked } from './masks.js';
import { hideCaret, stopAnimations, stopMedia } from './motion.js';
import { realFrame } from './native.js';
import { withholdDepartures } from './observers.js';
import { Reveal, type Sweep } from './reveal.js';
import { separateSizes } from './scaled-images.js';
import type { ScrollStop } from './scrollers.js';
import { now } from './time.js';
import { holdTimers, releaseTimers, runTimers } from './timers.js';
import { pictureVideos } from './video.js';
import { windowStops } from './window-stops.js';

/** How far the page's clock may run for one shot, and again after each scroll. */
const SETTLING_MS = 6000;
const AFTER_SCROLL_MS = 1000;
/** Longer than the usual debounce of a resize handler. */
const AFTER_RESIZE_MS = 600;
/** A page may start a new animation whenever one ends, so it is stopped after a fixed number of turns. */
const MOST_CHAINED_ANIMATIONS = 20;

export interface StillnessOptions {
  patience: number;
  /** Scroll to the top, and reveal the whole document. Otherwise the page stays where it is. */
  wholePage: boolean;
  mayResize?: boolean;
}

/** Brings one document to rest, keeps it there, and puts back what it changed. */
export class Stillness {
  /** Scrolling would show more than one image can. Known only at rest. */
  hidesContent = false;
  readonly masked = new Set<Element>();
  private readonly undos: (Undo | undefined)[] = [releaseTimers];
  private readonly reveal: Reveal;
  private sweep: Sweep | undefined;
  private until = now() + SETTLING_MS;
  private animatedPasses = 0;

  constructor(private readonly options: StillnessOptions) {
    this.reveal = new Reveal(options.patience, (undos) => this.later(...undos));
    this.later(withdrawGuide());
    holdTimers();
    // Bringing an iframe's element into view scrolls this document too.
    for (const frame of document.querySelectorAll('iframe')) this.later(...rememberScrollAround(frame));
    if (options.wholePage) this.showWholePage();
  }

  get isSweeping(): boolean {
    return this.sweep !== undefined;
  }

  showWholePage(): void {
    this.options.wholePage = true;
    this.later(withholdDepartures(), rememberScroll(viewportScroller()));
    jumpTo(viewportScroller(), 0, 0);
  }

  later(...undos: (Undo | undefined)[]): void {
    this.undos.push(...undos);
  }

  mask(elements: Element[]): void {
    for (const element of elements.filter((candidate) => !this.masked.has(candidate))) {
      this.masked.add(element);
      this.later(hideMasked(element));
    }
    this.later(...stopAnimations(elements));
  }

  allowForScroll(): void {
    this.until = Math.max(this.until, now() + AFTER_SCROLL_MS);
  }

  /** One pass over every cause of change. Returns what was still going on, or nothing once the page is at rest. */
  async settle(hadAnswers: boolean): Promise<string | undefined> {
    if (this.sweep) return this.sweepOn(hadAnswers);
    await realFrame();
    const elements = allElements();
    const eager = [...elements.flatMap((element) => loadEagerly(element) ?? []), ...insistOnWebFonts()];
    const stopped = [...stopAnimations(elements), ...elements.flatMap((element) => stopMedia(element) ?? [])];
    this.undos.push(...eager, ...stopped);
    if ((await waitUntilDrawable(elements)) || eager.length > 0) return 'fonts or images kept loading';
    if (await this.runTimers(this.until)) return 'timers kept starting requests';
    // A view transition has no animations in its first frames.
    const isAnimating = stopped.length > 0 || Reflect.get(document, 'activeViewTransition');
    if (isAnimating && ++this.animatedPasses <= MOST_CHAINED_ANIMATIONS) return 'animations kept starting';
    if (this.options.wholePage && this.reveal.hasMoreToSweep(elements)) return this.sweepOn(false);
    if (this.reveal.keepRevealed()) return 'scrolling kept restyling the page';
    this.later(hideCaret());
    const boxes = allElements().filter((element) => element.checkVisibility());
    finishControlTransitions(boxes);
    if (!this.options.mayResize) {
      for (const steady of [pictureVideos, separateSizes, renewLayers]) this.later(...(await steady(boxes)));
    }
    this.hidesContent = this.reveal.unshownIn(document.documentElement).length > 0 || boxes.some(isScrollable);
    return undefined;
  }

  private async sweepOn(hadAnswers: boolean): Promise<string> {
    this.sweep ??= this.reveal.sweep();
    if ((await this.sweep.next(hadAnswers)).done) {
      this.sweep = undefined;
      this.allowForScroll();
      // This often spares a pass. The other half is for what the sweep has started to load.
      await this.runTimers(now() + AFTER_SCROLL_MS / 2);
    }
    return 'the page kept growing or loading as it was scrolled';
  }

  *windowStops(scope: Element, area: Rect): Generator<ScrollStop> {
    const unshown = this.reveal.unshownIn(scope);
    if (unshown.length === 0) return;
    // Another sweep would take the window back to the top.
    this.options.wholePage = false;
    yield* windowStops(unshown, area);
  }

  /** Lets the page's handlers, transitions and responsive images catch up with a new viewport. */
  async followResize(): Promise<void> {
    await realFrame();
    const elements = allElements();
    this.later(...stopAnimations(elements));
    await this.runTimers(now() + AFTER_RESIZE_MS);
    this.later(...stopAnimations(elements));
    await waitUntilDrawable(elements);
  }

  private runTimers(until: number): Promise<boolean> {
    return runTimers(this.options.patience, until);
  }

  end(): void {
    void this.sweep?.return();
    for (const undo of this.undos.toReversed()) undo?.();
  }
}
