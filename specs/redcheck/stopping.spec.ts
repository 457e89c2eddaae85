import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';
import { byName } from './helpers.js';

test('a run that is stopped says what is untried, and which selection matched nothing', { tag: '@long' }, async ({
  project,
}) => {
  project.spec(`import fs from 'node:fs';
    test('opens', async ({ page }) => {
      if (fs.existsSync('surveyed')) {
        test.setTimeout(0);
        fs.writeFileSync('trying', '');
        await new Promise(() => {});
      }
      fs.writeFileSync('surveyed', '');
      await page.setContent('<style>p { color: red }</style><p>Text</p>');
    });`);
  const { child, finished } = project.start(CLI, ['redcheck', '--json', '--rule', 'p', '--rule', '.typo']);
  await expect.poll(() => project.exists('trying'), { timeout: 80_000 }).toBe(true);
  child.kill('SIGINT');
  const { status, json } = await finished;
  expect(byName(json)).toEqual({ p: 'untried' });
  expect(json).toMatchObject({ ok: false, stopped: 'Interrupted.', unmatched: ['No rule has the selector .typo'] });
  expect(status).toBe(130);
});

test('the budget ends a run that would never end', async ({ project }) => {
  project.spec("test('waits', () => new Promise(() => setInterval(() => {}, 1000)));", { timeout: 0 });
  const { status, stderr } = await project.cli(['redcheck', '--budget', '1s']);
  expect(stderr).toContain('The time budget ran out. The specs had not yet run once, so every rule is untried.');
  expect(status).toBe(2);
});

test('a test is never run beside itself, however many workers there are', { tag: '@long' }, async ({ project }) => {
  project.spec(
    `import fs from 'node:fs';
    test('needs a record to itself', async ({ page }) => {
      fs.appendFileSync('events', '(');
      await page.setContent('<style>p { top: 0 } b { top: 0 } i { top: 0 }</style><p><b><i>Text');
      await expect(page.locator('i')).toBeSeen();
      fs.appendFileSync('events', ')');
    });`,
    { workers: 4, fullyParallel: true },
  );
  const { json } = await project.cli(['redcheck', '--json']);
  expect(json.counts['no effect']).toBe(3);
  expect(String(project.read('events'))).toBe('()'.repeat(5));
});
