import { expect, test } from 'paintproof';

const RUN = '/#/runs/20250115-115800000-e5f0';
const VIEWPORT = { fullPage: false };

test.use({ viewport: { width: 1440, height: 800 } });

test('the runs', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByText('4 changed')).toBeReadable();
  await expect(page).toMatchGolden('review/runs', VIEWPORT);
});

test('a run', async ({ page }) => {
  await page.goto(RUN);
  await expect(page.getByText('height: 140px;')).toBeSeen();
  await expect(page).toMatchGolden('review/run', VIEWPORT);
});

test('a shot with its cause pointed at', async ({ page }) => {
  await page.goto(`${RUN}?shot=index@375`);
  await expect(page.getByRole('img', { name: 'This run' })).toBeSeen({ atLeast: 0.9 });
  await expect(page.getByText('History')).toBeSeen();
  await page.keyboard.press('c');
  await expect(page.locator('.outline')).toHaveCount(2);
  await expect(page).toMatchGolden('review/shot', VIEWPORT);
});

test('single pixels, in the dark', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${RUN}?shot=orders@768`);
  await expect(page.getByRole('img', { name: 'This run' })).toBeSeen({ atLeast: 0.9 });
  await expect(page.getByText('History')).toBeSeen();
  for (const key of 'n++') await page.keyboard.press(key);
  await expect(page.getByTestId('loupe')).toBeReadable();
  await expect(page).toMatchGolden('review/pixels-dark', VIEWPORT);
});

test('a shot on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto(`${RUN}?shot=orders@375`);
  await expect(page.getByRole('img', { name: 'This run' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeSeen();
  await expect(page.getByRole('group', { name: 'Mode' })).toStayInside('.toolbar');
  await expect(page).toMatchGolden('review/phone', VIEWPORT);
});
