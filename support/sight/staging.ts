import { count } from '../host/text.js';
import { areaOf } from '../image/geometry.js';
import type { Subject, Survey } from '../page/sight/types.js';
import { Scene } from './scene.js';
import { type Chain, inPage, inTurn } from './target.js';

export interface SightOptions {
  /**
   * `page` takes the whole document for the viewport, so that nothing is off screen for lying below the fold.
   * It needs a browser that paintproof launched. Default: `viewport`.
   */
  bounds?: 'viewport' | 'page';
  /** `false` skips the search for a culprit, which costs more than the verdict. Default: true. */
  blame?: boolean;
  /** Whether a failure comes with a PNG that marks the fault and the culprit. Default: false. */
  picture?: boolean;
}

const MOST_PIXELS = 40_000_000;

/**
 * Holds the page still for `examine`, then puts everything back.
 * When no answer can be trusted, `giveUp` turns the reason into a result.
 */
export function withScene<T>(
  chain: Chain,
  { subject, bounds = 'viewport' }: SightOptions & { subject: Subject },
  examine: (scene: Scene) => Promise<T>,
  giveUp: (reason: string) => NoInfer<T>,
): Promise<T> {
  const attempt = async (pinned: boolean): Promise<{ result: T; keptStill: boolean }> => {
    const end = async (): Promise<boolean> =>
      (await Promise.all(chain.map(({ frame }) => inPage.call(frame, 'end').catch(() => false)))).every(Boolean);
    try {
      const surveys: Survey[] = [];
      for (const [depth, { frame, element }] of chain.entries()) {
        surveys.push(
          await inPage.call(frame, 'begin', element, { subject: depth === 0 ? subject : 'element', bounds, pinned }),
        );
      }
      const scene = new Scene(chain, surveys);
      const result =
        areaOf(scene.shot) > MOST_PIXELS
          ? giveUp(`it is larger than ${count(MOST_PIXELS, 'pixel')}`)
          : await examine(scene);
      return { result, keptStill: await end() };
    } catch (error) {
      await end();
      throw error;
    }
  };
  return inTurn(chain[0].frame.page(), async () => {
    for (const pinned of [false, true]) {
      const { result, keptStill } = await attempt(pinned);
      if (keptStill) return result;
    }
    return giveUp('it was moved or replaced while it was measured');
  });
}
