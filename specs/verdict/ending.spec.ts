import fs from 'node:fs';
import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';

const ANNOUNCE = `console.log(\`hanging in \${process.pid}\`);`;

async function hanging({ seen }) {
  await expect.poll(() => seen.output, { timeout: 60_000 }).toMatch(/hanging in \d|\d skipped/);
  expect(seen.output).toMatch(/hanging in \d/);
  return Number(/hanging in (\d+)/.exec(seen.output)[1]);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch {
    return false;
  }
}

test('SIGKILL leaves no worker, browser profile or other temporary file', async ({ project }) => {
  // A worker that still answered signals would remove the profile itself.
  const freeze = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';
  project.spec(`test('hangs', async ({ page }) => { ${ANNOUNCE} await page.title(); ${freeze} });`, { timeout: 0 });
  // A long TMPDIR would be passed over, for the sake of Chromium's socket.
  const TMPDIR = fs.mkdtempSync('/tmp/pp-');
  const running = project.start(CLI, ['test'], { env: { TMPDIR } });
  const worker = await hanging(running);
  expect(fs.readdirSync(TMPDIR, { recursive: true }).join()).toContain('playwright_chromiumdev_profile');
  running.child.kill('SIGKILL');
  await expect.poll(() => [isAlive(worker), fs.readdirSync(TMPDIR)], { timeout: 30_000 }).toEqual([false, []]);
  fs.rmdirSync(TMPDIR);
});

test('Ctrl-C lets teardown run, and is no pass', async ({ project }) => {
  project.write({
    'playwright.config.js': `export default { globalTeardown: './down.js', timeout: 0, workers: 1 };`,
    'down.js': `export default () => console.log('torn down');`,
    'a.spec.js': `import { test } from '@playwright/test'; test('quick', () => {}); test('hangs', async () => { ${ANNOUNCE} await new Promise(() => {}); });`,
  });
  const running = project.start(CLI, ['test']);
  await hanging(running);
  running.child.kill('SIGINT');
  const { status, stdout } = await running.finished;
  expect(status).toBe(130);
  expect(stdout).toMatch(/torn down[\s\S]*Interrupted.\n1 passed, 0 failed, 1 skipped\n$/);
});
