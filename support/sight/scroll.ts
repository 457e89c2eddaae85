import type { Alignment, Scrolled } from '../page/sight/reach.js';
import type { Cause } from '../page/sight/types.js';
import { type Chain, inPage, inTurn, type Target, withChain } from './target.js';

export interface Approach {
  /** A box that would have had to scroll, and that a wheel does not move. */
  obstacle?: Cause;
  /** The share of the element that its scrolling boxes have room for at one time. */
  room: number;
}

/** Scrolls each box that a wheel would, from the innermost out to the page. */
export function scrollChain(chain: Chain, alignment: Alignment): Promise<Approach> {
  return inTurn(chain[0].frame.page(), async () => {
    const approach: Approach = { room: 1 };
    let scrolled: Scrolled | undefined;
    for (const [depth, { frame, element }] of chain.entries()) {
      const isFrameLocked = /^(no|off|noscroll)$/i.test(
        (await chain[depth + 1]?.element.getAttribute('scrolling')) ?? '',
      );
      scrolled = await inPage.call(frame, 'scrollTowards', element, alignment, isFrameLocked, scrolled?.rect);
      approach.obstacle ??= scrolled.obstacle && { ...scrolled.obstacle, rect: undefined };
      approach.room *= scrolled.room;
    }
    return approach;
  });
}

/** Gives a function that scrolls every box around the target back to where it is now. */
export function rememberScrolling(target: Target): Promise<() => Promise<void>> {
  return withChain(
    target,
    async (chain) => {
      const memories = await Promise.all(
        (chain ?? []).map(({ frame, element }) => inPage.handle(frame, 'scrollMemory', element)),
      );
      return async () => {
        // A page that has navigated since has nothing to put back.
        await Promise.allSettled(
          memories.map((memory) => memory.evaluate((undo) => undo()).finally(() => memory.dispose())),
        );
      };
    },
    () => async () => {},
  );
}
