import type { Page } from 'playwright-core';
import { Deadline, type Limits } from '../capture/deadline.js';
import { still } from '../capture/prepare.js';
import { Refusal } from '../host/errors.js';
import type { Exemption, Sample } from '../page/audit/types.js';
import { inPage } from './in-page.js';
import type { Plan } from './plan.js';

/** A settled page that can be set to any width and surveyed there. */
export class Viewer {
  readonly height: number;
  private surveyedAt: number | undefined;

  constructor(
    readonly page: Page,
    private readonly limits: Limits,
    private readonly exemptions: Exemption[],
  ) {
    const size = page.viewportSize();
    if (!size) throw new Refusal('The audit needs a page with a fixed viewport.', 'Remove `viewport: null`.');
    this.height = size.height;
  }

  /** Each step has the whole time limit, so that it bounds a stuck page and not a long audit. */
  limited<T>(step: Promise<T>): Promise<T> {
    return new Deadline(this.page, this.limits).race(step);
  }

  async resize(width: number): Promise<void> {
    if (this.page.viewportSize()?.width === width) return;
    this.surveyedAt = undefined;
    await this.limited(this.page.setViewportSize({ width, height: this.height }));
    await this.limited(still.call(this.page, 'followResize'));
  }

  async survey(width: number, slivers: Plan['slivers'] = []): Promise<Sample> {
    await this.resize(width);
    const sliver = slivers.find(([from, to]) => width >= from && width <= to);
    const sample = await this.limited(
      inPage.call(this.page, 'survey', {
        exemptions: this.exemptions,
        keep: slivers.some(([from, to]) => width === from - 1 || width === to + 1),
        between: sliver && [sliver[0] - 1, sliver[1] + 1],
      }),
    );
    this.surveyedAt = width;
    return sample;
  }

  /** Makes the page's suspects those of this width. */
  async goTo(width: number, slivers: Plan['slivers']): Promise<void> {
    if (this.surveyedAt !== width) await this.survey(width, slivers);
  }
}
