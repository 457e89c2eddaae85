import fs from 'node:fs';
import { readKnownFaults } from '../../support/audit/known.js';
import { configSchema } from '../../support/config/schema.js';
import { listRuns } from '../../support/runs/history.js';
import { auditKinds } from '../../web/server/entries/audit.js';
import { expect, test } from '../helpers/test.js';
import { page } from './cases.js';

test.slow();

const banner = (width) => `<div class="banner" style="width:${width}px;height:40px;background:#79b"></div>`;
const AUDIT = { widths: [400, 440] };

test('a fault that pages share is one finding, and a page that cannot be audited fails', async ({ project }) => {
  const laidOutOnce = `<style>@media (min-width: 420px) { body { padding-left: 150px !important } }</style><p>Wide</p>
    <script>document.querySelector('p').style.cssText = 'background:#79b;width:' + (document.body.clientWidth - 170 * (innerWidth >= 420) - 40) + 'px'</script>`;
  project
    .write({
      'a.html': page(banner(400)),
      'b.html': page(banner(400)),
      'once.html': page(laidOutOnce),
      'blank.html': '',
    })
    .configure({ audit: AUDIT, pages: ['/a.html', '/b.html?token=hush', '/once.html', '/blank.html', '/gone.html'] });
  const { status, json } = await project.cli(['audit', '--json']);
  expect(status).toBe(1);
  expect(json).toMatchObject({
    version: 1,
    ok: false,
    findings: [
      {
        page: '/a.html',
        pages: ['/a.html', expect.stringMatching(/^\/b\.html/)],
        rule: 'off-screen',
        selectors: ['div.banner'],
        widths: [400, 419],
      },
    ],
  });
  expect(JSON.stringify(json)).not.toContain('hush');
  expect(fs.existsSync(json.findings[0].picture)).toBe(true);
  expect(json.pages.flatMap(({ error }) => error?.split('\n')[0] ?? [])).toEqual([
    'The page shows nothing at any width, so there is nothing to audit.',
    'The page answered with status 404.',
  ]);
});

test('scripts that remember a phone or a resize hide no fault', async ({ project }) => {
  const fault = `<style>@media not (760px <= width <= 764px) { .banner { max-width: 100% } }</style>${banner(900)}`;
  const hide = 'document.body.hidden = true';
  project.write({
    'folds.html': page(`${fault}<script>onresize = () => { ${hide} }</script>`),
    'phone.html': page(
      `<p>Hello</p>${banner(900)}<script>document.querySelector('div').hidden = innerWidth < 768</script>`,
    ),
  });
  const { json } = await project.cli(['audit', '--widths', '750-780', '--json']);
  expect(json.findings.filter(({ rule }) => rule === 'off-screen')).toMatchObject([
    { page: '/folds.html', widths: [760, 764] },
    { page: '/phone.html', widths: [768, 780] },
  ]);
});

test('the baseline passes known faults, fails grown and mended ones, and is rewritten by one command', async ({
  project,
}) => {
  project.write({ 'a.html': page(banner(400)), 'b.html': page(banner(405)) }).configure({ audit: AUDIT });
  const first = await project.cli(['audit', '--update-baseline']);
  expect(first.status).toBe(0);
  expect(first.stdout).toContain('off-screen /a.html, 400-419 px\n  At 400 px, div.banner runs 20 px past the right');
  const [accepting] = await listRuns(project.dir);
  const reviewed = (await Promise.all(auditKinds.map((kind) => kind.read(accepting)))).flat();
  expect(
    reviewed.map(({ failed }) => failed),
    'as the review lists them',
  ).toEqual([false, false]);
  const written = project.read('audit-baseline.json').toString();
  project.write({
    'audit-baseline.json': `\uFEFF${written.replaceAll('\n', '\r\n')}`,
    'a.html': page(`<p>New</p>${banner(400)}`),
  });
  expect((await project.cli(['audit', '--json'])).json).toMatchObject({ ok: true, findings: [], known: { length: 2 } });

  project.write({ 'a.html': page(banner(410)), 'b.html': page(banner(300)) });
  const changed = await project.cli(['audit']);
  expect(changed.status).toBe(1);
  expect(changed.stdout).toMatch(/off-screen \/a.html, 400-429 px.*mended off-screen \/b.html.*1 fault, 1 mended/s);

  await project.cli(['audit', '--pages', 'b.html', '--update-baseline']);
  const [updating] = await listRuns(project.dir);
  expect((await updating.read()).args, 'what "Run again" repeats').toEqual(['--pages', 'b.html']);
  expect(await readKnownFaults(project.path('audit-baseline.json'))).toEqual([
    { page: '/a.html', rule: 'off-screen', where: 'div.banner', widths: [400, 419] },
  ]);
  const refused = await project.cli(['audit', '--widths', '400-410', '--update-baseline']);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('cannot go with --widths')]);
});

test('an ignore needs a reason, and a broken baseline is refused', async ({ project }) => {
  const { error } = configSchema.safeParse({ audit: { ignore: [{ selector: '.banner' }] } });
  expect(error.issues).toMatchObject([{ message: 'say why this is no fault' }]);
  project.write({ 'conflict.json': '<<<<<<< HEAD', 'newer.json': '{ "version": 2 }' });
  await expect(readKnownFaults(project.path('conflict.json'))).rejects.toThrow('cannot be read');
  await expect(readKnownFaults(project.path('newer.json'))).rejects.toThrow('from a newer paintproof');
});

test('toPassAudit judges the state that a spec has reached, and leaves it as it was', async ({ project }) => {
  const known = { page: '/old.html', rule: 'off-screen', where: 'div.banner', widths: [320, 619] };
  project
    .write({
      'index.html': page(
        `<button onclick="this.nextSibling.hidden = false">Open</button><main hidden>${banner(600)}</main>`,
      ),
      'old.html': page(banner(600)),
      'audit-baseline.json': JSON.stringify({ version: 1, faults: [known] }),
    })
    .configure({ app: { dir: '.' } })
    .spec(
      `test.use({ viewport: { width: 600, height: 400 } });
      test('passes', async ({ page }) => {
        await page.goto('/old.html');
        await expect(page).toPassAudit();
        await page.goto('/');
        await expect(page).toPassAudit();
        await page.click('button');
        await expect(page).not.toPassAudit();
        await expect(page).toPassAudit({ widths: [590, 630], ignore: [{ selector: 'main', reason: 'It is a ruler.' }] });
        expect(await page.evaluate(() => new Promise((done) => setTimeout(() => done(innerWidth))))).toBe(600);
      });
      test('fails', async ({ page }) => {
        await page.goto('/');
        await page.click('button');
        await expect(page).toPassAudit({ widths: [590, 630] });
      });`,
      { timeout: 90_000 },
    );
  const { stdout } = await project.playwright();
  expect(stdout).toMatch(/off-screen, 590-619 px\s+At 590 px, div.banner runs 30 px past the right/);
  expect(stdout).toMatch(/1 failed\n.*fails.*\n\s+1 passed/);
  expect(project.list('.paintproof/runs/*/entries/audit-findings/*')).toHaveLength(1);
});
