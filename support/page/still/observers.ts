import type { Undo } from '../dom/override.js';
import { documentRect } from '../dom/rects.js';

const observed = new Map<IntersectionObserver, Set<Element>>();
/** While set, the departures of targets below the first screen wait here for the end of the shot. */
let withheld: Map<IntersectionObserver, Map<Element, () => void>> | undefined;

export function installObserverLog(): void {
  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
      super((entries, observer) => {
        const deliver = (some: IntersectionObserverEntry[]): void => callback.call(observer, some, observer);
        const passing = entries.filter((entry) => !withhold(observer, entry, () => deliver([entry])));
        if (passing.length > 0) deliver(passing);
      }, options);
    }
    override observe(target: Element): void {
      super.observe(target);
      observed.set(this, (observed.get(this) ?? new Set()).add(target));
    }
    override unobserve(target: Element): void {
      super.unobserve(target);
      observed.get(this)?.delete(target);
    }
    override disconnect(): void {
      super.disconnect();
      observed.delete(this);
    }
  };
}

function withhold(observer: IntersectionObserver, entry: IntersectionObserverEntry, deliver: () => void): boolean {
  if (!withheld) return false;
  const waiting = withheld.get(observer) ?? new Map<Element, () => void>();
  withheld.set(observer, waiting);
  waiting.delete(entry.target);
  if (entry.isIntersecting || documentRect(entry.target).y < innerHeight) return false;
  waiting.set(entry.target, deliver);
  return true;
}

/** Keeps revealed what a page would hide again once it has scrolled out of view. */
export function withholdDepartures(): Undo {
  withheld = new Map();
  return () => {
    const waiting = withheld ?? [];
    withheld = undefined;
    for (const [observer, departures] of waiting) {
      for (const [target, deliver] of departures) if (observed.get(observer)?.has(target)) queueMicrotask(deliver);
    }
  };
}

export function observedTargets(): Element[] {
  return [...observed.values()].flatMap((targets) => [...targets]).filter((target) => target.isConnected);
}
