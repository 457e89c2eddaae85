import { execFileSync } from 'node:child_process';
import { withDisplay } from '../helpers/display.js';
import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';

const SITE = {
  'site/index.html': `<!doctype html><h1>Report</h1>
    <button onclick="document.querySelector('p').textContent = 'Saved'">Save</button><p role="status">Draft</p>`,
};

const WALKS = `import { walk } from 'paintproof';
const save = {
  title: 'Save the report',
  target: (page) => page.getByRole('button', { name: 'Save' }),
  act: (target) => target.click(),
  until: (page) => expect(page.getByRole('status')).toHaveText('Saved'),
};
walk('saving', {
  subjects: { small: { rows: 1 }, large: { rows: 900, onRequest: true } },
  steps: ({ rows }) => [{ ...save, check: () => rows + ' rows', golden: 'saved' }],
});
walk('shots', { steps: [{ ...save, act: async (target, page) => {
  await expect(page.locator('paintproof-guide')).toBeAttached();
  await expect(page.locator('h1')).toBeSeen();
  await expect(page).toMatchGolden('draft');
  await expect(page.locator('paintproof-guide')).toBeAttached();
  await target.click();
} }] });
test('with no walk', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchGolden('plain-draft');
  await page.click('button');
  await expect(page).toMatchGolden('plain-saved');
});`;

test('one script is a test and a command, on the subjects asked for, with no guide in its goldens', {
  tag: '@long',
}, async ({ project }) => {
  project
    .write({ ...SITE, 'goldens/.keep': '' })
    .configure({ app: { dir: 'site' } })
    .spec(WALKS);

  const large = await project.cli(['walk', 'saving', '--subject', 'large', '--json'], { env: { HEADED: '0' } });
  expect(large.status).toBe(1);
  expect(large.stderr).toMatch(/main\.spec\.ts:9:\d+ › saving on large/);
  expect(large.json.walks).toMatchObject([{ walk: 'saving', subject: 'large', mode: 'straight', ok: false }]);
  expect(large.json.walks[0].steps[0].error).toMatch(/Golden saved\.large: new[\s\S]*paintproof approve saved\.large/);
  expect((await project.cli(['approve', '--all'])).status).toBe(0);

  const gate = await project.cli(['test', '-u']);
  expect(gate.stdout).toMatch(
    /Save the report +│ small +│ passed +│ [\d.]+ m?s +│ 1 rows; golden saved\.small matches/,
  );
  expect(gate.stdout).toContain('3 passed, 0 failed, 0 skipped');
  expect(gate.stdout).not.toMatch(/asserted nothing|900 rows/);
  expect(gate.status).toBe(0);
  const [latest] = project.list('.paintproof/runs/*/run.json').reverse();
  expect(JSON.parse(project.read(latest)).orphans).toEqual([]);
  expect(project.read('goldens/draft.png').equals(project.read('goldens/plain-draft.png'))).toBe(true);
  expect(project.read('goldens/saved.small.png').equals(project.read('goldens/plain-saved.png'))).toBe(true);

  const unknown = await project.cli(['walk', 'savng']);
  expect(unknown.stderr).toContain(
    'There is no walk "savng".\nThe walks are:\n  saving: small, large (on request)\n  shots',
  );
  expect(unknown.status).toBe(2);
});

test('`walk` waits for a person with no time limit, and its table outlives a killed worker', async ({ project }) => {
  project
    .write(SITE)
    .configure({ app: { dir: 'site' } })
    .spec(`import { walk } from 'paintproof';
    const start = ({ page }) => page.once('load', () => console.log('loaded')) && '/';
    walk('doomed', { start, steps: [
      { title: 'Before', check: () => 'limit ' + test.info().timeout },
      { title: 'Softly', check: () => expect.soft(1).toBe(2) },
      { title: 'Fatal', check: () => process.kill(process.pid, 'SIGKILL') },
      { title: 'After', check: () => 'never' },
    ] });`);
  const { status, stdout } = await withDisplay(async (DISPLAY) => {
    const { seen, finished } = project.start(CLI, ['walk'], { env: { DISPLAY, SLOWMO: '0' } });
    // Esc would stop a page that is still loading.
    await expect.poll(() => seen.stdout, { timeout: 80_000 }).toContain('loaded');
    execFileSync('xdotool', ['mousemove', '400', '400', 'click', '1', 'key', 'Escape'], {
      env: project.env({ DISPLAY }),
    });
    return finished;
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /Before .*passed.*limit 0[\s\S]*Softly .*failed[\s\S]*Fatal .*failed.*cut short.*\n.*After .*blocked/,
  );
  const [json, markdown] = project.list('.paintproof/runs/*/entries/walks/*');
  expect(JSON.parse(project.read(json))).toMatchObject({ version: 1, mode: 'guided', ok: false, finished: false });
  expect(String(project.read(markdown))).toContain('| Fatal | | failed | | The walk was cut short here. |');
});
