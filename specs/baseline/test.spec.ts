import fs from 'node:fs';
import { expect, test } from '../helpers/test.js';
import { commit, makeForeign, outcomes, page } from './history.js';

const SHOTS = `test('pages', async ({ page }) => {
  for (const name of ['kept', 'broken']) {
    await page.goto(\`/\${name}.html\`);
    await expect.soft(page).toMatchGolden(name);
  }
});`;
const SMALL = { use: { viewport: { width: 300, height: 100 } } };

function shop(project, settings = {}) {
  const site = { 'site/kept.html': page('Kept'), 'site/broken.html': page('Broken') };
  return project
    .write(site)
    .configure({ app: { dir: 'site' }, ...settings })
    .spec(SHOTS, SMALL);
}

test("the goldens' commit is redrawn for specs, and --against shares that drawing", { tag: '@long' }, async ({
  project,
}) => {
  test.slow();
  const noHistory = { component: 'golden:history', jobs: ['*'], reason: 'An archive has no history', owner: 'web' };
  shop(project, { baseline: { otherRenderer: 'redraw' }, skips: [{ ...noHistory, runsIn: 'ci' }] }).write({
    'specs/other.spec.ts': `import fs from 'node:fs'; import { test } from 'paintproof';
      test('takes no golden', () => fs.appendFileSync(process.env.RUNS, 'toMatchGolden'[0]));`,
  });
  const env = { RUNS: project.path('node_modules/runs') };
  await project.playwright(['main', '-u']);
  for (const name of ['kept', 'broken']) makeForeign(project, `goldens/${name}.png`);
  commit(project, 'Goldens');
  project.write({ 'site/broken.html': page('Broken', 'red') });
  commit(project, 'A regression');

  const redrawn = await project.cli(['test'], { env });
  expect(redrawn.status, redrawn.output).toBe(1);
  expect(redrawn.stdout.match(/Golden: +\w+/g)).toEqual(['Golden:  broken']);
  expect(redrawn.stdout).toMatch(/2 goldens are from another renderer.*\nThis evidence is weaker/);
  expect(fs.readFileSync(env.RUNS, 'utf8'), 'a spec that takes no golden is not run twice').toBe('t');

  fs.rmSync(project.path('goldens/kept.png'));
  const against = await project.cli(['test', '--against', 'HEAD~1', '--json', 'main'], { env });
  expect(outcomes(against.json)).toEqual({ kept: 'same', broken: 'changed' });
  expect(against.stderr).not.toContain('Drawing');

  project.git('checkout', '--', 'goldens');
  fs.writeFileSync(project.path('.git/shallow'), `${project.git('rev-parse', 'HEAD')}\n`);
  const shallow = await project.cli(['test', 'main']);
  expect(shallow.status, shallow.output).toBe(0);
  expect(shallow.stdout).toMatch(/2 goldens: Not compared.*git fetch --unshallow[\s\S]*1 skip, accounted for/);
});

test('a server that the revision did not start is refused, since both sides would be the same', async ({
  project,
  serve,
}) => {
  const baseURL = await serve({ '/kept.html': page('Kept'), '/broken.html': page('Broken') });
  commit(project.spec(SHOTS, { use: { ...SMALL.use, baseURL } }), 'First');
  const { status, output } = await project.cli(['test', '--against', 'HEAD']);
  expect(status, output).toBe(2);
  expect(output).toContain(`Its specs drew ${baseURL}, a server that was already running`);
});
