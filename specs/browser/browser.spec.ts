import fs from 'node:fs';
import { launchBrowser, planBrowser } from '../../support/browser/launch.js';
import { surveyBrowsers } from '../../support/browser/locate.js';
import { configSchema } from '../../support/config/schema.js';
import { sha256 } from '../../support/host/files.js';
import { requireFromPackage } from '../../support/host/installation.js';
import { withDisplay } from '../helpers/display.js';
import { expect, test } from '../helpers/test.js';

const { wanted, chosen } = surveyBrowsers({ headed: false });
const cachedShell = (revision) => `cache/chromium_headless_shell-${revision}/any-platform/chrome-headless-shell`;

test('a cache with only another revision gives both revisions and a safe install command', async ({ project }) => {
  project.write({ [cachedShell(1000)]: '', 'index.html': 'Hi' });
  const env = { PLAYWRIGHT_BROWSERS_PATH: project.path('cache'), PAINTPROOF_CHROMIUM: chosen.executable };
  const advice = new RegExp(`revision ${wanted.revision} .*holds revision 1000.*playwright install --no-remove`, 's');
  const doctor = await project.cli(['doctor'], { env });
  expect([doctor.status, doctor.stdout]).toEqual([0, expect.stringMatching(advice)]);
  const lenient = await project.cli(['check'], { env });
  expect(lenient.stderr.match(/not the pinned revision/g)).toHaveLength(1);
  const strict = await project.configure({ browser: { strict: true } }).cli(['check'], { env });
  expect([strict.status, strict.stderr]).toEqual([2, expect.stringMatching(advice)]);
});

test('the pinned revision is used when it is installed, and doctor fails on a broken app', async ({ project }) => {
  project.write({ [cachedShell(wanted.revision)]: `#!/bin/sh\nexec '${chosen.executable}' "$@"` });
  fs.chmodSync(project.path(cachedShell(wanted.revision)), 0o755);
  project.configure({ browser: { strict: true }, app: { serve: 'exit 9' } });
  const env = { PLAYWRIGHT_BROWSERS_PATH: project.path('cache'), PAINTPROOF_CHROMIUM: '' };
  const { status, json } = await project.cli(['doctor', '--json'], { env });
  const checks = Object.fromEntries(json.checks.map((check) => [check.subject, check]));
  expect(checks.browser).toMatchObject({ status: 'ok', detail: expect.stringContaining(project.dir) });
  expect([status, checks.app.status]).toEqual([1, 'failed']);
});

test('installed fonts change no Latin text, and still draw other scripts', async ({ project }) => {
  const font = requireFromPackage.resolve('@expo-google-fonts/noto-sans-thai/400Regular/NotoSansThai_400Regular.ttf');
  project.write({ 'with/fonts/thai.ttf': fs.readFileSync(font) });
  const drawWith = async (dataHome) => {
    const plan = planBrowser({ ...configSchema.parse({}), root: project.dir }, { headed: false, slowMo: 0 });
    const browser = await launchBrowser({ ...plan, env: { ...plan.env, XDG_DATA_HOME: project.path(dataHome) } });
    const page = await browser.newPage();
    const families = ['"Noto Sans Thai"', 'local', 'Arial', 'system-ui', 'serif', 'monospace', 'cursive', 'Unknown'];
    await page.setContent(`<style>@font-face{font-family:local;src:local("Noto Sans Thai Regular")}</style>
      <div id=latin>${families.map((family) => `<p style='font-family:${family}'>Zażółć <b>Größe</b> <i>→ ✓ €</i></p>`).join('')}</div>
      <p id=thai>สวัสดี</p>`);
    const cdp = await page.context().newCDPSession(page);
    const latin = sha256(await page.locator('#latin').screenshot());
    const { root } = await cdp.send('DOM.getDocument');
    await cdp.send('CSS.enable');
    const { nodeId } = await cdp.send('DOM.querySelector', { nodeId: root.nodeId, selector: '#thai' });
    const { fonts } = await cdp.send('CSS.getPlatformFontsForNode', { nodeId });
    await browser.close();
    return { latin, thai: fonts.map(({ familyName }) => familyName).join() };
  };
  const [withFont, without] = [await drawWith('with'), await drawWith('without')];
  expect(withFont.latin).toBe(without.latin);
  expect(withFont.thai).toContain('Thai');
});

test('a headed check gives the true verdict and yields no golden', async ({ project }) => {
  project.write({ 'a.html': 'Same', 'b.html': 'Before' });
  await project.cli(['check', '--widths', '600']);
  await project.cli(['approve', '--all']);
  project.write({ 'b.html': 'After' });
  const run = await withDisplay((DISPLAY) =>
    project.cli(['check', '--widths', '600', '--json'], { env: { DISPLAY, HEADED: '1', SLOWMO: '10' } }),
  );
  expect(
    run.json.shots.map(({ outcome }) => outcome),
    run.output,
  ).toEqual(['same', 'changed']);
  const approval = await project.cli(['approve', '--all']);
  expect([approval.status, approval.stderr]).toEqual([2, expect.stringContaining('was headed')]);
});
