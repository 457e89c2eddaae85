import { expect, test } from '../helpers/test.js';

const NOW = { timeout: 1 };

const nets = (fix) => `<!doctype html><style>
  table { table-layout: fixed; width: 320px; border-spacing: 0; font: 14px sans-serif }
  td.pins { width: 60px; white-space: nowrap; ${fix} }
  .chip { position: relative; padding: 2px 8px; background: #fc0 }
</style><table><tr>
  <td class=pins><span class=chip>GND</span><span class=chip>VCC</span><span class=chip>CLK</span>
  <td class=kind>power net on three sheets
</table>`;

const tabs = (fix) => `<!doctype html><style>
  .panes { display: grid; width: 320px }
  .pane { grid-area: 1 / 1; position: relative; background: #fafafa }
  ${fix}
</style><div class=panes>
  <div class="pane active" id=query><textarea>select nets</textarea></div>
  <div class=pane id=trace>Trace</div>
</div>`;

test('a badge strip in a squeezed table paints over the next column', async ({ page }) => {
  const [pins, kind] = [page.locator('td.pins'), page.locator('td.kind')];
  await page.setContent(nets('overflow: hidden'));
  await expect(kind).toBeSeen();
  await expect(pins).toStayInside();

  await page.setContent(nets(''));
  await expect(kind).toBeVisible();
  await expect(expect(kind).toBeSeen(NOW)).rejects.toThrow(
    /\d\d% of td.kind is seen: covered by span.chip \(position: relative\)$/m,
  );
  await expect(expect(pins).toStayInside(NOW)).rejects.toThrow(/the box of span.chip reaches \d+px past the right/);
});

test('a text area boots behind another tab', async ({ page }) => {
  const editor = page.locator('textarea');
  await page.setContent(tabs('.pane.active { z-index: 1 }'));
  await expect(editor).toBeSeen();

  await page.setContent(tabs(''));
  await expect(editor).toBeVisible();
  await expect(expect(editor).toBeSeen(NOW)).rejects.toThrow('none of textarea is seen: covered by #trace');
});
