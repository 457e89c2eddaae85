import { withDisplay } from '../helpers/display.js';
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
  for (const args of [[], ['--retries=0', '--reporter=line']]) {
    const run = await project.playwright(args);
    expect(run.status, run.output).toBe(1);
    expect(run.output).toContain('npx paintproof approve orders');
    expect(project.exists('goldens')).toBe(false);
  }
  expect((await project.cli(['approve', 'orders'])).status).toBe(0);
  expect(project.list('goldens/*')).toEqual(['goldens/orders.png']);
});

test('--update-snapshots writes, a change is attached as a diff, and a headed run compares nothing', async ({
  project,
}) => {
  project.write(site('black')).configure({ app: { dir: 'site' } });
  project.spec(`${ORDERS}
    test('total', async ({ page }) => {
      await page.goto('/');
      await expect(page.locator('#total')).toMatchGolden('parts/total');
    });`);
  expect((await project.playwright(['--update-snapshots'])).status).toBe(0);
  expect(project.list('goldens/**')).toEqual(['goldens/orders.png', 'goldens/parts/total.png']);
  const golden = project.read('goldens/orders.png');

  const { json } = await project.write(site('navy')).playwright(['--reporter=json']);
  const [orders, total] = json.suites[0].specs.map(({ tests }) => tests[0].results[0]);
  expect([orders.status, total.status]).toEqual(['failed', 'passed']);
  expect(orders.attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['orders-expected.png', 'orders-actual.png', 'orders-diff.png']),
  );

  const headed = await withDisplay((DISPLAY) =>
    project.playwright(['-u', '-g', 'orders'], { env: { DISPLAY, HEADED: '1' } }),
  );
  expect([headed.status, headed.output]).toEqual([0, expect.stringContaining('headed')]);
  expect(project.read('goldens/orders.png').equals(golden)).toBe(true);
});

test('the app is built once for all workers, and specs can run its binary', async ({ project }) => {
  project.write({
    'shop.cjs': `#!/usr/bin/env node
      if (process.argv[2] === 'serve') require('http').createServer((_, r) => r.end('Shop')).listen(process.argv[3], '127.0.0.1');
      else console.log(process.argv[2], require('fs').readdirSync(process.env.HOME).length, process.env.SECRET);`,
    'setup.ts': `import fs from 'node:fs'; export default () => fs.writeFileSync('own-setup-ran', '');`,
  });
  project.configure({ app: { build: 'echo >> builds; install shop.cjs {bin}', serve: '{bin} serve {port}' } });
  project.spec(
    `for (const title of ['a', 'b']) test(title, async ({ app, request }) => {
      expect(await app.run(['$(two words)'])).toEqual({ status: 0, stdout: '$(two words) 0 undefined\\n', stderr: '' });
      expect(await (await request.get('/')).text()).toBe('Shop');
    });`,
    { workers: 2, fullyParallel: true, globalSetup: './setup.ts' },
  );
  const run = await project.playwright([], { env: { SECRET: 'leaked' } });
  expect(run.status, run.output).toBe(0);
  expect([project.read('builds').toString(), project.exists('own-setup-ran')]).toEqual(['\n', true]);
});

test('a server that dies stops the specs with its status and output', async ({ project }) => {
  project.write({
    'server.cjs': `require('http').createServer((q, r) => q.url === '/die' ? process.exit(console.log('out of widgets') ?? 7) : r.end())
      .listen(process.argv[2], '127.0.0.1')`,
  });
  project.configure({ app: { serve: 'node server.cjs {port}' } });
  project.spec(
    `test('waits', async ({ request }) => { await request.get('/die').catch(() => {}); await new Promise(() => {}); });`,
    {
      timeout: 0,
    },
  );
  const run = await project.playwright();
  expect(run.status).not.toBe(0);
  expect(run.output.match(/ended with status 7/g)).toHaveLength(1);
  expect(run.output).toContain('out of widgets');
});
