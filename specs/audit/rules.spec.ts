import { decodePng } from '../../support/image/png.js';
import { RULES } from '../../support/page/audit/types.js';
import { expect, test } from './auditor.js';
import { FAULTS, MEANT } from './cases.js';

test.slow();

for (const rule of RULES.filter((name) => name !== 'narrow-range')) {
  test(`each ${rule} is found once, and its selectors match its elements`, async ({ audit, page }) => {
    const cases = Object.entries(FAULTS).filter(([, [expected]]) => expected === rule);
    expect(cases.length).toBeGreaterThan(2);
    for (const [name, [, culprit, body]] of cases) {
      const found = await audit(body);
      expect.soft(found.brief, name).toEqual([`${rule} 400-400`]);
      const named = (found[0]?.selectors ?? []).map((selector) =>
        page.locator(selector).and(page.locator(culprit)).count(),
      );
      expect.soft(await Promise.all(named), name).toContain(1);
    }
  });
}

test('what is meant, or cannot be seen, is not reported', async ({ audit }) => {
  for (const [name, body] of Object.entries(MEANT)) {
    expect
      .soft(
        (await audit(body)).map(({ sentence }) => sentence),
        name,
      )
      .toEqual([]);
  }
});

test('a finding words the fault, counts its repeats, and marks it in a picture', async ({ audit }) => {
  const [{ sentence, repeats, picture }] = await audit(FAULTS['the same spill in every card'][2]);
  expect(sentence).toMatch(/^b \("Unbreakablewords"\) spills \d+ px out of the right of div\.card\.c0\.$/);
  expect(repeats).toBe(5);
  expect(decodePng(picture).data.includes(Buffer.from([255, 153, 0, 255]))).toBe(true);
});

test('an ignore silences its own element and rule alone', async ({ audit }) => {
  const body = `<main>${FAULTS['a label sliced by its box'][2]}</main>${FAULTS['text past the left side'][2]}`;
  const left = async (ignore) => (await audit(body, [400, 400], [ignore])).map(({ rule }) => rule);
  expect(await left({ selector: 'main' })).toEqual(['off-screen']);
  expect(await left({ selector: 'main', rule: 'spill' })).toEqual(['cut-off', 'off-screen']);
  expect(await left({ rule: 'cut-off', page: '/orders/**' })).toEqual(['cut-off', 'off-screen']);
  await expect(left({ selector: 'main >>> p' })).rejects.toThrow('is not a CSS selector');
});
