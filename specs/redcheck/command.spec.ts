import { expect, test } from '../helpers/test.js';
import { byName } from './helpers.js';

const PAGE = '<!doctype html><link rel="stylesheet" href="app.css"><p class="box">Text</p>';
/** Every line of the served sheet comes from the line below it in the source. */
const MAP = { version: 3, sources: ['/src/box.css'], mappings: 'AACA;AACA;AACA' };

function writeStyles(project, declarations) {
  const css = `.box { margin: 0;\n${declarations} }`;
  return project.write({
    'src/box.css': `/* Source. */\n${css}`,
    'site/app.css': `${css}\n/*# sourceMappingURL=app.css.map */`,
    'site/app.css.map': JSON.stringify(MAP),
    'site/index.html': PAGE,
  });
}

test('--since tries the declarations of a diff against a golden, and writes none', { tag: '@long' }, async ({
  project,
}) => {
  test.slow();
  writeStyles(project, 'color: blue')
    .write({ '.gitignore': 'node_modules\nsite\ntest-results\n' })
    .configure({ app: { dir: 'site' } })
    .spec(
      `test('box', async ({ page }) => {
        await page.goto('/');
        await expect(page).toMatchGolden('box');
      });
      test('is filtered out', () => expect(1).toBe(2));`,
      { updateSnapshots: 'all' },
    );
  project.git('init', '--quiet');
  project.git('add', '.');
  project.git('commit', '-m', 'Start');
  writeStyles(project, 'color: red').write({ 'src/unused.css': '.unused { top: 0 }' });
  expect((await project.playwright(['--grep', 'box'])).status).toBe(0);
  const goldens = () => project.list('goldens/**').map((file) => [file, project.read(file)]);
  const before = goldens();

  const { status, json } = await project.cli(['redcheck', '--since', 'HEAD', '--declarations', '--json', '-g', 'box']);

  expect(byName(json, ({ outcome, source }) => `${outcome} at ${source}`)).toEqual({
    '.box color: red': 'caught at src/box.css:3',
    '.unused top: 0': 'not reached at src/unused.css:1',
  });
  expect(status).toBe(1);
  expect(goldens()).toEqual(before);
  expect(JSON.parse(project.read(`.paintproof/runs/${json.run}/run.json`)).shots).toEqual([]);
});

test('specs that fail with every rule on are refused', async ({ project }) => {
  project.spec("test('sums', () => expect(1 + 1).toBe(3));");
  const { status, stderr } = await project.cli(['redcheck']);
  expect(stderr).toMatch(/must pass with every rule on, and 1 test failed:\n {2}specs\/main.spec.ts › sums\n/);
  expect(status).toBe(2);
});

test('bad arguments are refused before anything runs', async ({ project }) => {
  for (const [args, message] of [
    [['-u'], 'redcheck cannot run with --update-snapshots.'],
    [['--budget', 'soon'], 'as in 90s or 10m'],
  ]) {
    expect(await project.cli(['redcheck', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(project.exists('.paintproof/runs')).toBe(false);
});
