import { expect, test } from '../helpers/test.js';

const site = (colour) => ({ 'site/index.html': `<h1 style="color:${colour}">Orders</h1><p id=total>12</p>` });
const ORDERS = `test('orders', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchGolden('orders');
});`;

test('a missing golden fails every time, even with retries, until it is approved', async ({ project }) => {
  project
    .write(site('black'))
    .configure({ app: { dir: 'site' } })
    .spec(ORDERS, { retries: 1 });
  for (const _ of ['first', 'second']) {
    const run = await project.playwright();
    expect(run.status, run.output).toBe(1);
    expect(run.output).toContain('npx paintproof approve orders');
    expect(project.exists('goldens')).toBe(false);
  }
  expect((await project.cli(['approve', 'orders'])).status).toBe(0);
  const run = await project.playwright();
  expect(run.status, run.output).toBe(0);
});
