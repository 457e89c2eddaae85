import type { Locator, Page } from 'playwright-core';
import { expect } from '../../support/playwright/index.js';
import { measureReadability, measureSight } from '../../support/sight/index.js';
import { type Figure, median, under } from './measure.js';
import { plainlyOnShow, withCorpus } from './sight-pages.js';

const REAL_PAGE = '/startbootstrap-sb-admin-2/index.html';
const ELEMENTS = 20_000;
const SAMPLES = 40;

async function medianMs(locators: Locator[], run: (locator: Locator) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (const locator of locators) {
    const startedAt = performance.now();
    await run(locator);
    times.push(performance.now() - startedAt);
  }
  return median(times);
}

async function sample(page: Page): Promise<Locator[]> {
  const elements = await plainlyOnShow(page, SAMPLES);
  for (const [index, element] of elements.entries()) {
    await element.evaluate((node, id) => (node as Element).setAttribute('data-testid', id), `sample-${index}`);
  }
  return elements.map((_, index) => page.getByTestId(`sample-${index}`));
}

function addRows(page: Page): Promise<void> {
  return page.evaluate((total) => {
    const rows = Math.ceil((total - document.querySelectorAll('*').length) / 5);
    const row = '<tr><td>Order</td><td><a href="#">1042</a></td><td>Sent</td></tr>';
    document
      .querySelector('#content')
      ?.insertAdjacentHTML('beforeend', `<table class="table">${row.repeat(rows)}</table>`);
  }, ELEMENTS);
}

export default (): Promise<Figure[]> =>
  withCorpus(async (page) => {
    await page.goto(REAL_PAGE);
    const locators = await sample(page);
    const passing = (): Promise<number> => medianMs(locators, (locator) => expect(locator).toBeSeen());
    const real = await passing();
    const readable = await medianMs(locators.slice(0, 10), (locator) => measureReadability(locator));
    await addRows(page);
    const large = await passing();
    await page.addStyleTag({
      content: "body::after { content: ''; position: fixed; inset: 0; z-index: 9999; background: #fff }",
    });
    const failing = await medianMs(locators.slice(0, 5), (locator) => measureSight(locator, { picture: true }));
    const ms = (time: number): string => `${Math.round(time)} ms`;
    return [
      under(`A passing toBeSeen on a real page, median of ${locators.length} elements`, [real], 100),
      {
        what: 'The same, with the page grown to 20,000 elements',
        measured: ms(large),
        target: `at most ${ms(2 * real)}`,
        met: large <= 2 * real,
      },
      { what: 'Naming a cover and drawing the picture on that page', measured: ms(failing) },
      { what: 'Measuring readability on the real page', measured: ms(readable) },
    ];
  });
