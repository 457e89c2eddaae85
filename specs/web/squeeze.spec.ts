import { expect, test } from './fixtures.js';

/** Text with no place to break, longer than any column. */
const long = (word) => word.repeat(8);
const [SUBJECT, SELECTOR, FILE] = ['Subject_with_no_gaps', '.a-long-selector', 'a_long_folder_name'].map(long);

test.beforeEach(({ review }) => {
  review.rewrite((record, shots) => {
    record.commit.subject = SUBJECT;
    for (const name of ['orders@375', 'orders@768']) {
      Object.assign(shots[name].causes[0], { selector: SELECTOR, source: `${FILE}:1` });
    }
  });
});

async function expectToRead(text) {
  await text.scrollIntoViewIfNeeded();
  await expect(text).toBeSeen();
}

const boxOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().toJSON());

test('on a phone, long names wrap, and the run has the whole width', async ({ page, review }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto(review.url);
  await expectToRead(page.getByText(SUBJECT));
  const row = page.getByRole('link').filter({ hasText: SUBJECT });
  const parts = await Promise.all((await row.locator('> :not(.mark)').all()).map(boxOf));
  expect(new Set(parts.map(({ left }) => left)).size, "a run's parts are stacked beside its mark").toBe(1);
  expect((await boxOf(row.locator('> .mark'))).top).toBe(parts[0].top);

  await page.getByText(SUBJECT).click();
  const main = page.getByRole('main');
  await expectToRead(main.getByText(SELECTOR, { exact: true }));
  for (const column of [main, page.locator('.sidebar')]) expect((await boxOf(column)).width).toBe(375);
  expect((await boxOf(page.getByRole('searchbox'))).bottom).toBeLessThan((await boxOf(main)).top);
  expect((await boxOf(page.locator('.search'))).width, 'the search has a row to itself').toBe(351);
  await expect(page.locator('.shelves')).toBeHidden();
  await expectToRead(main.getByText(FILE));
  const [left, right] = await Promise.all(['orders@375', 'orders@768'].map((name) => boxOf(main.getByTitle(name))));
  expect(right.top, 'two thumbnails share a row').toBe(left.top);
  expect(right.right - left.left, 'margins leave them most of the width').toBeGreaterThanOrEqual(325);

  await main.getByTitle('orders@375').click();
  await expect(page.getByRole('link', { name: 'The whole run' })).toBeReachable();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeReachable();
});

test('in a narrow window, the details go under a viewer that keeps its height', async ({ page, review }) => {
  await page.setViewportSize({ width: 1000, height: 500 });
  await page.goto(review.at('?shot=orders@375'));
  const details = page.getByRole('region', { name: 'Details' });
  await expect(details.getByText(FILE)).toBeVisible();
  const [viewer, below] = [await boxOf(page.locator('.split-main')), await boxOf(details)];
  expect(viewer.height).toBeGreaterThanOrEqual(320);
  expect([below.top, below.width]).toEqual([viewer.bottom, viewer.width]);
  await expectToRead(details.getByText(FILE));
  await expect(page.getByRole('button', { name: 'Approve' })).toBeSeen();
});
