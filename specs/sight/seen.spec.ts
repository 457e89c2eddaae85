import fs from 'node:fs';
import { measureSight } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';

const samples = JSON.parse(fs.readFileSync(new URL('sample-cases.json', import.meta.url), 'utf8'));
test.use({ viewport: samples.viewport });

test('the sample cases get their verdicts and their culprits', async ({ page }) => {
  for (const { name, body, expect: verdict, names = '' } of samples.cases) {
    await page.setContent(samples.head + body);
    expect
      .soft(await measureSight(page.locator('#t')), name)
      .toMatchObject({ verdict, summary: expect.stringContaining(names) });
  }
});
