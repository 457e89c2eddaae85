import getPort from 'get-port';
import { surveyBrowsers } from '../../support/browser/locate.js';
import { expect, test } from '../helpers/test.js';

test('check and specs draw with a Playwright server, and say which machine drew', async ({ project }) => {
  const port = await getPort();
  const args = ['run-server', '--unsafe', '--host', '127.0.0.1', '--port', String(port)];
  const server = project.start(project.path('node_modules/.bin/playwright'), args);
  try {
    await expect.poll(() => server.seen.stdout, { timeout: 60_000 }).toContain('Listening');
    const { executable } = surveyBrowsers({ headed: false }).chosen;
    const browser = { endpoint: `ws://127.0.0.1:${port}/`, executable };
    project.write({ 'site/index.html': '<h1>Orders</h1>' }).configure({ app: { dir: 'site' }, widths: [400], browser });
    const check = await project.cli(['check', '--json']);
    expect(check.json, check.output).toMatchObject({ renderer: { platform: 'remote' }, shots: [{ outcome: 'new' }] });

    project.spec(
      `test('home', async ({ page }) => { await page.goto('/'); await expect(page).toMatchGolden('home'); });`,
    );
    const specs = await project.playwright(['-u']);
    expect(specs.status, specs.output).toBe(0);
    expect(project.read('goldens/home.png').toString('latin1')).toContain('"platform":"remote"');
  } finally {
    server.child.kill();
    await server.finished;
  }
  const orphaned = await project.cli(['check']);
  expect([orphaned.status, orphaned.stderr]).toEqual([2, expect.stringContaining('run-server --unsafe')]);
});
