import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { promiseHooks } from 'node:v8';
import type { Page } from 'playwright-core';
import { messageOf } from '../host/errors.js';
import { Errands } from './errands.js';
import { GRACE_MS, within } from './waiting.js';

/** What a step waits for. It is watched from before the action, so that nothing brief is missed. */
export interface Outcome {
  /** Settles when the outcome comes, however long that takes. */
  readonly came: Promise<unknown>;
  /** Resolves once an outcome that holds already has had its chance to come. */
  firstLook(): Promise<void>;
  /** Gives the outcome's value, or throws the reason why it did not come. */
  expect(timeout: number): Promise<unknown>;
  stop(): void;
}

export const NEVER_CAME = 'The outcome never came:';

const RETRY_MS = 100;
/** For an `until` that waits on something that is neither the page nor an errand, such as a file. */
const LEAST_LOOK_MS = 150;
/** An errand that takes longer is taken for a long poll, which only the action will end. */
const MOST_ERRANDS_MS = 5000;
const MOST_LOOKS = 100;

const running = new AsyncLocalStorage<Assertion>();

/** An `until` function. It is called again whenever it fails, so its own time-outs do not run out on a person. */
export class Assertion implements Outcome {
  readonly came: Promise<unknown>;
  private endsAt = Number.POSITIVE_INFINITY;
  private hasAnswered = false;
  private isStopped = false;
  private hasStirred = false;
  private readonly errands: Errands;

  constructor(
    private readonly until: (page: Page) => unknown,
    private readonly page: Page,
  ) {
    this.errands = new Errands(page, () => running.getStore() === this);
    this.came = running.run(this, () => this.keepTrying());
    this.came.catch(() => {});
  }

  private async keepTrying(): Promise<unknown> {
    for (;;) {
      // A call that waited is followed at once by the next, so that no event falls between the two.
      const interval = sleep(RETRY_MS);
      try {
        const value = await this.until(this.page);
        if (value === false) throw new Error('`until` gave false.');
        return value;
      } catch (error) {
        if (Date.now() >= this.endsAt || this.page.isClosed()) throw error;
      } finally {
        this.hasAnswered = true;
      }
      await interval;
      if (this.isStopped) return undefined;
    }
  }

  /**
   * An assertion that is false waits in silence, and one that is true moves on. So the look is over when `until`
   * has no errand open and has made no promise during several round trips to the page, on a machine of any speed.
   */
  async firstLook(): Promise<void> {
    const stopWatching = promiseHooks.onInit(() => {
      if (running.getStore() === this) this.hasStirred = true;
    });
    const outOfPatience = sleep(MOST_ERRANDS_MS, undefined, { ref: false }).then(() => this.errands.stop());
    try {
      for (let look = 0; look < MOST_LOOKS && !this.hasAnswered; look++) {
        // To a remote browser, an assertion is one more query, which any answer from the page ends.
        await Promise.all([
          Promise.race([this.errands.done(), this.came, outOfPatience]),
          this.errands.areOpen && this.roundTrips(),
        ]);
        this.hasStirred = false;
        await Promise.all([this.roundTrips(), look === 0 && Promise.race([this.came, sleep(LEAST_LOOK_MS)])]);
        if (!this.hasStirred && !this.errands.areOpen) return;
      }
    } finally {
      stopWatching();
      this.errands.stop();
    }
  }

  private async roundTrips(): Promise<void> {
    for (let trip = 0; trip < 3; trip++) await this.page.locator(':root').first().waitFor({ state: 'attached' });
  }

  /** A call that is under way when the time is up may finish, so that its own words are the reason. */
  async expect(timeout: number): Promise<unknown> {
    this.endsAt = Date.now() + timeout;
    return within(timeout + GRACE_MS, '`until`', this.came).catch((error: unknown) => {
      throw new Error(`${NEVER_CAME} ${messageOf(error)}`);
    });
  }

  stop(): void {
    this.isStopped = true;
    this.errands.stop();
  }
}
