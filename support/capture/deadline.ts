import type { Page } from 'playwright-core';
import { Refusal } from '../host/errors.js';
import { duration } from '../host/text.js';
import { requestLogOf } from './requests.js';

export interface Limits {
  timeout: number;
  ignoreRequests: string[];
}

/** One time limit over several steps in a page. When it passes, the error says what the page was doing. */
export class Deadline {
  /** What the page last said was still going on, and when. */
  private activity: { what: string; at: number } | undefined;
  private endsAt: number;

  constructor(
    private readonly page: Page,
    private readonly limits: Limits,
  ) {
    this.endsAt = Date.now() + limits.timeout;
  }

  note(what: string): void {
    this.activity = { what, at: Date.now() };
  }

  renew(): void {
    this.endsAt = Date.now() + this.limits.timeout;
  }

  async race<T>(step: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    let onCrash = (): void => {};
    const expiry = new Promise<never>((_, reject) => {
      onCrash = () =>
        reject(new Refusal("The page's tab crashed.", 'If memory ran out, lower `workers` or `deviceScale`.'));
      timer = setTimeout(() => reject(this.explain()), Math.max(0, this.endsAt - Date.now()));
    });
    this.page.once('crash', onCrash);
    try {
      return await Promise.race([step, expiry]);
    } finally {
      clearTimeout(timer);
      this.page.off('crash', onCrash);
    }
  }

  private explain(): Refusal {
    const limit = duration(this.limits.timeout);
    const pending = [...new Set(requestLogOf(this.page).pending(this.limits.ignoreRequests))];
    const isLively = this.activity && Date.now() - this.activity.at < this.limits.timeout / 4;
    if (isLively) {
      return new Refusal(
        `The page did not come to rest within ${limit}: ${this.activity?.what}.`,
        'Set `fullPage: false` for an endless page, list a poll in `ignoreRequests`, or raise `timeout`.',
      );
    }
    if (pending.length > 0) {
      return new Refusal(
        `No answer within ${limit} from ${pending.slice(0, 5).join(', ')}`,
        'Mend the request, block other hosts with `offline`, or list a long poll in `ignoreRequests`.',
      );
    }
    return new Refusal(
      `The page did not respond within ${limit}: a script may be stuck in a loop, or a dialog may be open.`,
      'Watch it with HEADED=1, or raise `timeout`.',
    );
  }
}
