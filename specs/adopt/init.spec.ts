import getPort from 'get-port';
import { detectProject } from '../../support/adopt/detect.js';
import { expect, test } from '../helpers/test.js';

test('a static site gets to passing goldens with no edit, and a second init changes nothing', async ({ project }) => {
  project.write({ 'public/about.html': '<h1>About</h1>' });
  expect((await project.cli(['init', '--json'])).json.written).toEqual([
    'paintproof.config.ts',
    'playwright.config.ts',
    'specs/home.spec.ts',
  ]);
  const statuses = [];
  for (const command of ['check', 'approve --all', 'test -u'])
    statuses.push((await project.cli(command.split(' '))).status);
  expect(statuses).toEqual([1, 0, 0]);
  expect(project.list('goldens/*')).toHaveLength(4);
  expect((await project.cli(['init', '--json'])).json.written).toEqual([]);
});

test('a project with Playwright keeps its config and suite, and lends its web server', async ({ project }) => {
  const port = await getPort();
  const theirs = `module.exports = { use: { baseURL: 'http://localhost:${port}' }, webServer: { command: 'node server.cjs', port: ${port} } };`;
  project.write({
    'playwright.config.cjs': theirs,
    'server.cjs': `require('http').createServer((_, response) => response.end('Shop')).listen(${port}, 'localhost');`,
    'old.spec.js': "throw new Error('not for paintproof to run');",
  });
  expect((await project.cli(['init'])).stdout).toContain('specs/home.paint.ts');
  const run = await project.cli(['test', '-u']);
  expect(run.status, run.output).toBe(0);
  expect([project.list('goldens/*'), project.read('playwright.config.cjs').toString()]).toEqual([
    ['goldens/home.png'],
    theirs,
  ]);
});

test('a Vite app is built and previewed, and an unknown project is asked about', async ({ project }) => {
  const refused = await project.cli(['init']);
  expect([refused.status, refused.stderr, project.list('*.ts')]).toEqual([2, expect.stringContaining('--serve'), []]);
  project.write({
    'package.json': `\ufeff${JSON.stringify({ scripts: { build: 'vite build' }, devDependencies: { vite: '7', vitest: '3' } })}`,
    'index.html': '<div id=root></div>',
  });
  expect(await detectProject(project.dir)).toMatchObject({
    app: { build: 'npm run build', serve: expect.stringMatching(/^vite preview .*\{port\}/) },
    hasOtherRunner: true,
  });
});
