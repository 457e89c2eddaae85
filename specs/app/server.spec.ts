import fs from 'node:fs';
import { createServer } from 'node:http';
import { startApp } from '../../support/app/app.js';
import { appSchema } from '../../support/config/app.js';
import { processesMentioning } from '../helpers/processes.js';
import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';

const SERVER = `import { createServer } from 'node:http';
import fs from 'node:fs';
const server = createServer((request, response) => {
  if (request.url === '/die') { console.error('out of widgets'); process.exit(7); }
  if (request.url === '/hang') return fs.writeFileSync('asked', '');
  response.end(JSON.stringify({ env: process.env, home: fs.readdirSync(process.env.HOME) }));
}).listen(Number(process.argv[2]), '127.0.0.1', () => console.log('Ready on http://127.0.0.1:' + server.address().port));`;

const start = (project, settings) => startApp(appSchema.parse(settings), project.write({ 'server.js': SERVER }).dir);

test('the build gets the real environment, and the app only what is passed on', async ({ project }) => {
  Object.assign(process.env, { SHOP_SECRET: 'secret', SHOP_PASSED: 'passed' });
  const app = await start(project, {
    build: 'echo "$HOME $SHOP_SECRET" > built; printf \'#!/bin/sh\\nexec node server.js "$@"\' > {bin}; chmod +x {bin}',
    serve: '{bin} {port}',
    env: { ORIGIN: 'http://127.0.0.1:{port}/' },
    passEnv: ['SHOP_PASSED'],
  });
  const { env, home } = await (await fetch(app.url)).json();
  await app.stop();
  expect(project.read('built').toString()).toBe(`${process.env.HOME} secret\n`);
  expect(env).toMatchObject({ SHOP_PASSED: 'passed', ORIGIN: app.url, XDG_CONFIG_HOME: expect.any(String) });
  expect([env.SHOP_SECRET, home, env.HOME === process.env.HOME]).toEqual([undefined, [], false]);
});

test('an app may bind port 0 and print its address, after any other', async ({ project, serve }) => {
  const database = await serve({});
  const app = await start(project, { serve: `echo "Using ${database}"; node server.js 0` });
  expect((await fetch(app.url)).status).toBe(200);
  await app.stop();
  await expect(fetch(app.url)).rejects.toThrow();
});

test("a stranger's server on the app's port is neither tested nor killed", async ({ project, serve }) => {
  let requests = 0;
  const stranger = await serve({ '/': (_, response) => response.end(String(++requests)) });
  const { port } = new URL(stranger);
  await expect(start(project, { serve: `node server.js ${port}` })).rejects.toThrow(`Port ${port} belongs to a server`);
  expect(await (await fetch(stranger)).text()).toBe('1');
});

test('a port taken between the pick and the bind is left to its taker', async ({ project }) => {
  let requests = 0;
  const thief = createServer((_, response) => response.end(String(++requests)));
  const serve = 'if mkdir first; then echo "picked {port}"; exec sleep 60; fi; node server.js {port}';
  const app = await startApp(appSchema.parse({ serve }), project.write({ 'server.js': SERVER }).dir, (_, text) => {
    const picked = /picked (\d+)/.exec(text);
    if (picked) thief.listen(Number(picked[1]), '127.0.0.1');
  });
  const stolen = `http://127.0.0.1:${thief.address().port}/`;
  expect(app.url).not.toBe(stolen);
  await app.stop();
  expect(await (await fetch(stolen)).text()).toBe('1');
  thief.close().closeAllConnections();
});

test('a failed build, and a server that dies at start, give their status and output', async ({ project }) => {
  await expect(start(project, { build: 'echo no such module; exit 3', dir: '.' })).rejects.toThrow(
    /status 3.*no such module/s,
  );
  await expect(start(project, { serve: 'echo bad flag {port} >&2; exit 4' })).rejects.toThrow(/status 4.*bad flag/s);
});

test('a server that dies mid-run ends the run with one message', async ({ project }) => {
  project
    .write({ 'server.js': SERVER })
    .configure({ app: { serve: 'node server.js {port}' }, pages: ['/die', '/a', '/b'] });
  const run = await project.cli(['check']);
  expect(run.status).toBe(2);
  expect(run.output.match(/ended with status 7/g)).toHaveLength(1);
  expect(run.output).toContain('out of widgets');
  expect(run.output).not.toContain('ERR_');
  expect(project.read(project.list('.paintproof/runs/*/logs/app.log')[0]).toString()).toContain('Ready on');
});

for (const ending of ['success', 'SIGINT', 'SIGKILL']) {
  test(`after ${ending}, no process and no temporary folder is left`, async ({ project }) => {
    const tmp = fs.mkdtempSync('/tmp/pp-');
    // One grandchild leaves the process group and its parent, and one ignores SIGTERM.
    const stubborn = ending === 'SIGKILL' ? `(trap '' TERM; sleep 600) &` : '';
    const serve = `(setsid sleep 600 &); ${stubborn} node server.js {port} & wait`;
    project.write({ 'server.js': SERVER });
    project.configure({ app: { serve }, pages: [ending === 'success' ? '/' : '/hang'], widths: [400] });
    const { child, finished } = project.start(CLI, ['check'], { env: { TMPDIR: tmp } });
    if (ending !== 'success') {
      await expect.poll(() => project.exists('asked'), { timeout: 60_000 }).toBe(true);
      expect(processesMentioning(tmp).join('\n')).toMatch(/sleep 600.*chrom|chrom.*sleep 600/s);
      child.kill(ending);
    }
    expect((await finished).status).toBe({ success: 1, SIGINT: 130, SIGKILL: null }[ending]);
    const leftovers = () => [...processesMentioning(tmp), ...fs.readdirSync(tmp)];
    await expect.poll(leftovers, { timeout: 30_000 }).toEqual([]);
    fs.rmSync(tmp, { recursive: true });
    expect((await project.cli(['approve', '--all'])).status).toBe(ending === 'success' ? 0 : 2);
  });
}
