import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { withPathsMoved } from '../../support/baseline/app.js';
import { Baseline } from '../../support/baseline/cache.js';
import { goldensHistory, resolveRevision } from '../../support/baseline/revision.js';
import { expect, test } from '../helpers/test.js';
import { commit } from './history.js';

test('a shallow clone is told a fetch command that brings the revision', async ({ project }) => {
  const first = commit(project, 'First');
  project.git('branch', 'release');
  project.git('tag', 'v1');
  commit(project, 'Second');
  for (const [index, rev] of ['release', 'origin/release', 'v1', 'HEAD~1', first, first.slice(0, 8)].entries()) {
    const cwd = project.path(`clone-${index}`);
    project.git('clone', '--quiet', '--depth=1', `file://${project.dir}`, cwd);
    const { message } = await resolveRevision(cwd, rev).catch((error) => error);
    expect(message).toContain(`This shallow clone has no revision "${rev}"`);
    execSync(/git fetch.*/.exec(message)[0], { cwd, env: project.env(), stdio: 'ignore' });
    expect((await resolveRevision(cwd, rev)).commit, rev).toBe(first);
  }
});

test("the goldens' history, in a project below the repository's top", async ({ project }) => {
  const root = project.write({ 'web/goldens/a.png': 'a', 'web/goldens/b c.png': 'b' }).path('web');
  expect(await goldensHistory(root)).toBe('this is not a git repository');
  project.git('init', '--quiet');
  expect(await goldensHistory(root)).toBe('no commit has changed goldens/');
  const approved = commit(project, 'Goldens');
  commit(project, 'Later');
  project.write({ 'web/goldens/b c.png': 'edited', 'web/goldens/new/d.png': 'd' });
  expect(await goldensHistory(root)).toMatchObject({ revision: { commit: approved }, edited: ['b c', 'new/d'] });
});

test('a baseline is kept by commit, renderer and settings, and damage empties it', async ({ project }) => {
  const renderer = { version: '156', flavour: 'chromium', platform: 'linux-x64', fonts: 'system' };
  const key = { commit: 'a'.repeat(40), renderer, settings: { height: 720 } };
  const done = async (change) => (await (await Baseline.open(project.dir, { ...key, ...change })).manifest()).done;
  const baseline = await Baseline.open(project.dir, key);
  await baseline.add([['home', Buffer.from('image')]], { done: ['home'] });
  expect(await done({})).toEqual(['home']);
  const changes = [{ commit: `${'a'.repeat(39)}b` }, { renderer: { ...renderer, version: '150' } }, { settings: {} }];
  for (const change of changes) expect(await done(change)).toEqual([]);
  fs.truncateSync(baseline.images.fileOf('home'), 2);
  expect(await done({})).toEqual([]);
});

test('only paths into the checkout move to the workspace', () => {
  const workspace = { top: '/a+b/shop/.cache/shop', snapshot: { repository: { top: '/a+b/shop' } } };
  expect(withPathsMoved(workspace, "cd '/a+b/shop'; /a+b/shop2 /x/a+b/shop /a+b/shop/.cache/shop/bin")).toBe(
    "cd '/a+b/shop/.cache/shop'; /a+b/shop2 /x/a+b/shop /a+b/shop/.cache/shop/bin",
  );
});
