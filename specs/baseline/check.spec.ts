import fs from 'node:fs';
import { expect, test } from '../helpers/test.js';
import { commit, makeForeign, outcomes, page } from './history.js';

const VIEW = { widths: [300], height: 100 };

test('--against builds the revision once, apart from the checkout, and compares with it', async ({ project }) => {
  const builds = project.path('node_modules/builds');
  const build = `echo >> "$BUILDS"; rm -rf dist; cp -R ${project.path('src')} dist`;
  project.configure({ ...VIEW, app: { dir: 'dist', build } }).write({
    '.gitignore': 'node_modules\ndist\n',
    'src/same.html': page('Same'),
    'src/edited.html': page('Edited'),
    'src/gone.html': page('Gone'),
  });
  const base = commit(project, 'First');
  fs.rmSync(project.path('src/gone.html'));
  project.write({ 'src/edited.html': page('Edited', 'red'), 'src/added.html': page('Added') });
  const checkout = () => [project.git('status', '--porcelain'), project.list('.git/**')];
  const before = checkout();
  const env = { BUILDS: builds };

  const { status, json, output } = await project.cli(['check', '--against', 'main', '--json'], { env });
  expect(status, output).toBe(1);
  expect(json.against.commit).toBe(base);
  expect(outcomes(json)).toEqual({ 'added@300': 'new', 'edited@300': 'changed', 'same@300': 'same' });
  expect(json.shots[1].causes[0]).toMatchObject({ kind: 'style', property: 'color' });
  expect(checkout()).toEqual(before);

  const approval = await project.cli(['approve', 'added']);
  expect(approval.stderr).toContain('was compared with main');
  expect(project.exists('goldens')).toBe(false);

  const stale = project.list('.paintproof/baselines/*/images/edited@300.png');
  project.write({ 'goldens/same@300.png': project.read(stale[0]) });
  const again = await project.cli(['check', '--against', base], { env });
  expect(again.stdout).toMatch(/1 page of \w+ is no longer checked:\n {2}\/gone.html/);
  expect(again.stdout).toContain(`that difference is already on ${base}:\n  same@300\n`);
  expect(fs.readFileSync(builds, 'utf8'), 'the working tree twice, and the revision once').toHaveLength(3);
});

test('a revision whose lockfile differs is drawn with its own packages', async ({ project }) => {
  const lockfile = (version) => `# ${version}\n`;
  project.configure({ ...VIEW, app: { dir: 'dist', build: 'mkdir -p dist; cp node_modules/theme/* dist' } }).write({
    '.gitignore': 'node_modules\ndist\n',
    'yarn.lock': lockfile(1),
    'node_modules/theme/index.html': page('Theme', 'red'),
    'tools/yarn': `#!/bin/sh\nmkdir -p node_modules/theme; echo '${page('Theme')}' > node_modules/theme/index.html`,
  });
  fs.chmodSync(project.path('tools/yarn'), 0o755);
  commit(project, 'First');
  project.write({ 'yarn.lock': lockfile(2) });
  const env = { PATH: `${project.path('tools')}:${process.env.PATH}` };
  const { json, output } = await project.cli(['check', '--against', 'HEAD', '--json'], { env });
  expect(outcomes(json), output).toEqual({ 'index@300': 'changed' });
  expect(String(project.read('node_modules/theme/index.html'))).toContain('red');
});

test("another renderer's goldens fail, or are redrawn, or give way to a set of its own", async ({ project }) => {
  test.slow();
  const names = ['equal', 'kept', 'broken', 'uncommitted'];
  project.configure(VIEW).write(Object.fromEntries(names.map((name) => [`${name}.html`, page(name)])));
  await project.cli(['check']);
  await project.cli(['approve', '--all']);
  for (const name of names) makeForeign(project, `goldens/${name}@300.png`, { differs: /kept|broken/.test(name) });
  commit(project, 'Goldens');
  project.write({ 'broken.html': page('broken', 'red') });
  commit(project, 'A regression');
  makeForeign(project, 'goldens/uncommitted@300.png');

  const plain = await project.cli(['check', '--pages', 'kept', '--pages', 'equal']);
  expect(plain.stdout).toMatch(/goldens: +Chromium 1\.0 .*\n +this run: Chromium \d{3}[\s\S]*own-set[\s\S]*--against/);
  expect(plain.stdout).toContain('1 same, 1 changed');

  project.configure({ ...VIEW, baseline: { otherRenderer: 'redraw' } });
  const { json } = await project.cli(['check', '--json']);
  expect(outcomes(json)).toEqual({
    'equal@300': 'same',
    'kept@300': 'same, redrawn',
    'broken@300': 'changed, redrawn',
    'uncommitted@300': 'changed',
  });
  expect(String(project.read(`.paintproof/runs/${json.run}/logs/check.log`))).toContain('This evidence is weaker');
  expect((await project.cli(['approve', 'broken'])).status).toBe(0);

  project.configure({ ...VIEW, pages: ['/kept.html'], baseline: { otherRenderer: 'own-set' } });
  expect((await project.cli(['check'])).stdout).toContain('1 new');
  await project.cli(['approve', '--all']);
  expect(project.list('goldens/*/*')).toEqual([expect.stringMatching(/_\d{3}\..*\/kept@300.png$/)]);
  expect((await project.cli(['check', '--json'])).json).toMatchObject({ ok: true, orphans: [] });
});
