import fs from 'node:fs';
import { nameOfPath } from '../../support/check/naming.js';
import { listRuns, startRun } from '../../support/runs/history.js';
import { expect, test } from '../helpers/test.js';

const outcomes = (run) => Object.fromEntries(run.json.shots.map(({ name, outcome }) => [name, outcome]));
const site = (names, text) =>
  Object.fromEntries(names.map((name) => [`site/${name}.html`, `<h1>${name} ${text}</h1>`]));
const CHECK = ['check', 'site', '--widths', '400', '--json'];

test('five shots change and three are approved, with no config and no rerun', async ({ project }) => {
  const names = ['a', 'b', 'docs/c d', 'docs/注文', 'e'];
  project.write(site(names, 'before'));
  const first = await project.cli(CHECK);
  expect(first.status, first.output).toBe(1);
  expect(first.json).toMatchObject({ version: 1, ok: false });
  expect(first.json.shots[0]).toMatchObject({ name: 'a@400', page: '/a.html', width: 400, outcome: 'new', causes: [] });
  expect(project.exists('goldens')).toBe(false);
  expect((await project.cli(['approve', '--all'])).status).toBe(0);

  project.write(site(names, 'after'));
  const reviewed = await project.cli(CHECK);
  project.write(site(['a'], 'edited after the review'));
  const mistyped = await project.cli(['approve', 'a', 'nope']);
  expect([mistyped.status, mistyped.stderr]).toEqual([
    2,
    expect.stringContaining('No shot of this run matches "nope"'),
  ]);
  expect((await project.cli(['approve', 'a@400', 'docs/*', '--json'])).json.approved).toHaveLength(3);
  const stored = ({ name, images }) => project.read(`goldens/${name}.png`).equals(fs.readFileSync(images.actual));
  expect(reviewed.json.shots.map(stored)).toEqual([true, false, true, true, false]);

  project.write(site(['a'], 'after'));
  expect(Object.values(outcomes(await project.cli(CHECK)))).toEqual(['same', 'changed', 'same', 'same', 'changed']);
});

test('an approval is refused when a newer run or golden has replaced what was reviewed', async ({ project }) => {
  const reviewed = (await project.write(site(['a'], 'one')).cli(CHECK)).json.run;
  await project.write(site(['a'], 'two')).cli(CHECK);
  const overtaken = await project.cli(['approve', '--all', '--run', reviewed]);
  expect([overtaken.status, overtaken.stderr]).toEqual([2, expect.stringContaining('newer run')]);
  project.write({ 'goldens/a@400.png': 'pulled from a colleague' });
  const replaced = await project.cli(['approve', '--all']);
  expect([replaced.status, replaced.stderr]).toEqual([2, expect.stringContaining('has changed since')]);
  expect(project.read('goldens/a@400.png').toString()).toBe('pulled from a colleague');
});

test('a renamed shot leaves an orphan, which only a full and sound run prunes', async ({ project }) => {
  project.write(site(['kept', 'old'], '')).configure({ app: { dir: 'site' }, widths: [400] });
  await project.cli(['check']);
  await project.cli(['approve', '--all']);
  fs.renameSync(project.path('site/old.html'), project.path('site/new.html'));
  const expectNoPruning = async (...args) => {
    await project.cli(['check', ...args]);
    expect((await project.cli(['approve', '--prune'])).status, args.join(' ')).toBe(2);
    expect(project.exists('goldens/old@400.png')).toBe(true);
  };
  await expectNoPruning('--pages', 'kept');
  await expectNoPruning('--shard', '1/2');
  await expectNoPruning();
  const [last] = await listRuns(project.dir);
  expect((await last.read()).orphans).toEqual(['old@400']);
  expect((await project.cli(['approve', '--all', '--prune'])).stdout).toContain('deleted old@400');
  expect(project.list('goldens/*')).toEqual(['goldens/kept@400.png', 'goldens/new@400.png']);
});

test("a URL's own links are followed, and --offline cuts off other hosts", async ({ project, serve }) => {
  const asked = [];
  const spy = (request, response) => response.end(String(asked.push(request.url)));
  const routes = {
    '/logout': spy,
    '/tracker.js': spy,
    '/data': (_, r) => r.setHeader('content-type', 'application/json').end('1'),
  };
  const url = await serve(routes);
  // Chromium resolves any name under localhost to loopback, so this is another host that is still our server.
  const other = url.replace('127.0.0.1', 'other.localhost');
  Object.assign(routes, {
    '/': `<script src=${other}/tracker.js></script>Home <a href=/index.html#top></a><a href=/logout></a><a href=/data></a>
      <a href=${other}/away></a><a href=/guide.pdf></a><script>document.write('<a href=/orders></a>')</script>`,
    '/orders': (request, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`Orders <a href=/gone></a><a href="?from=${request.url}"></a>`),
  });
  const run = await project.cli(['check', url, '--widths', '400', '--offline', '--json']);
  expect(outcomes(run)).toEqual({
    'gone@400': 'error',
    'index@400': 'new',
    'orders@400': 'new',
    [`${nameOfPath('/orders?from=/orders')}@400`]: 'new',
  });
  expect(asked).toEqual([]);

  const limited = await project.configure({ crawlLimit: 2 }).cli(['check', url]);
  expect([limited.status, limited.stderr]).toEqual([2, expect.stringContaining('more than 2 pages')]);
  expect(asked).toEqual(['/tracker.js']);
});

test("a run keeps neither a URL's credentials nor its query", async ({ project, serve }) => {
  const url = (await serve({ '/': 'Home' })).replace('//', '//user:hunter2@');
  const { json } = await project.cli(['check', `${url}/?token=hunter2`, '--widths', '400', '--json']);
  expect(json.shots).toMatchObject([{ outcome: 'new', page: expect.stringMatching(/^\/\?token=~\w{8}$/) }]);
  expect(project.list('.paintproof/runs/**').filter((file) => project.read(file).includes('hunter2'))).toEqual([]);
});

test('a run with no shots fails', async ({ project }) => {
  const run = await project.write(site(['a'], '')).cli([...CHECK, '--shard', '2/2']);
  expect([run.status, run.json.ok, run.json.shots]).toEqual([1, false, []]);
});

test('bad input is refused with its cause, as JSON when asked', async ({ project }) => {
  project.write({ 'empty/readme.txt': '' });
  const refusals = [
    [['missing'], 'no folder missing'],
    [['empty'], 'holds no HTML file'],
    [['--widths', 'wide'], 'whole numbers'],
    [['--shard', '3/2'], 'not a shard'],
    [['--pages', '--offline'], 'another option'],
  ];
  for (const [args, cause] of refusals) {
    const run = await project.cli(['check', ...args, '--json']);
    expect([run.status, run.json], cause).toMatchObject([2, { ok: false, error: expect.stringContaining(cause) }]);
  }
  const mistaken = await project
    .configure({ widht: 3, pages: [{ path: '/', tolerance: { pixels: 3, reason: ' ' } }] })
    .cli(['check']);
  expect(mistaken.stderr).toContain('widht');
  expect(mistaken.stderr).toContain('pages.0.tolerance.reason: say why');
});

test('the last twenty runs are kept, in a folder that git ignores', async ({ project }) => {
  project.git('init', '-q');
  const dirs = [];
  for (let made = 0; made < 22; made++) {
    const run = await startRun(project.dir, { command: 'check' });
    await run.finish({ exitStatus: 0 });
    dirs.unshift(run.dir);
  }
  expect((await listRuns(project.dir)).map(({ dir }) => dir)).toEqual(dirs.slice(0, 20));
  expect(project.git('status', '--porcelain')).not.toContain('.paintproof');
});
