import { once } from 'node:events';
import http from 'node:http';
import { startService } from '../../web/server/service.js';
import { CLI } from '../helpers/project.js';
import { CHANGED, expect, PASSED, SIGHTED, test, UNSTABLE } from './fixtures.js';

/** Not `fetch`, which sets Host itself and tidies the path. */
async function send(url, path, headers = {}, body = undefined) {
  const request = http.request(url, { path, headers, method: body ? 'POST' : 'GET', agent: false }).end(body);
  const [response] = await once(request, 'response');
  return response.resume();
}

test('runs are listed newest first, and a damaged one does not hide the rest', async ({ review, project }) => {
  project.write({ '.paintproof/runs/broken/run.json': '{' });
  const { runs, unreadable } = await review.api('runs');
  expect(runs.map(({ id }) => id)).toEqual([CHANGED, SIGHTED, UNSTABLE, PASSED]);
  expect(runs[0]).toMatchObject({ counts: { changed: 4, new: 2, orphaned: 1, same: 2 }, commit: { branch: 'main' } });
  expect(runs[1].failedEntries).toBe(1);
  expect(unreadable).toEqual([{ id: 'broken', error: expect.stringContaining('cannot be read') }]);
});

test('history marks the shots that were unstable', async ({ review }) => {
  const { runs, shots } = await review.api(`runs/${CHANGED}/history`);
  expect(runs.map(({ id }) => id)).toEqual([PASSED, UNSTABLE, CHANGED]);
  expect(shots.filter(({ isFlaky }) => isFlaky).map(({ name }) => name)).toEqual(['delivery@375', 'delivery@768']);
  expect(shots.find(({ name }) => name === 'returns@375').outcomes).toEqual([null, null, 'new']);
});

test('other sites cannot drive the service', async ({ review }) => {
  const { image } = (await review.shots())['orders@375'];
  const body = JSON.stringify({ verdict: 'approved', shots: [{ name: 'orders@375', image }] });
  const post = async (headers) =>
    (await send(review.url, `/api/runs/${CHANGED}/decisions`, { 'content-type': 'application/json', ...headers }, body))
      .statusCode;

  expect(await post({ host: 'rebound.example', origin: 'http://rebound.example' })).toBe(403);
  expect(await post({ host: '127.0.0.1.rebound.example' })).toBe(403);
  expect(await post({ origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await post({ origin: 'null' })).toBe(403);
  expect(await post({ 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await post({ 'content-type': 'text/plain' })).toBe(415);
  expect(review.changes()).toEqual({});
  expect(await post({ origin: new URL(review.url).origin })).toBe(200);
  expect((await send(review.url, '/')).headers['content-security-policy']).toContain("frame-ancestors 'none'");
});

test('no path reads outside the runs, and a wrong body is explained', async ({ review }) => {
  for (const path of ['/../package.json', '/api/runs/..%2F..', `/api/runs/${CHANGED}/images/..%2Frun.json`]) {
    expect((await send(review.url, path)).statusCode, path).toBe(404);
  }
  const answer = await review.api(`runs/${CHANGED}/decisions`, { verdict: 'maybe', shots: [] });
  expect(answer).toMatchObject({ status: 400, error: expect.stringContaining('verdict') });
});

test('any other host needs the token', async ({ review }) => {
  const service = await startService(review.library, { host: 'localhost' });
  try {
    const { origin, search, searchParams } = new URL(service.url);
    const statusWith = async (headers) => (await send(origin, '/api/runs', headers)).statusCode;
    expect([await statusWith({}), await statusWith({ authorization: 'Bearer guess' })]).toEqual([401, 401]);
    expect(await statusWith({ authorization: `Bearer ${searchParams.get('token')}` })).toBe(200);
    const [cookie] = (await send(origin, `/${search}`)).headers['set-cookie'];
    expect(cookie).toContain('HttpOnly');
    expect(await statusWith({ cookie: cookie.split(';')[0] })).toBe(200);
  } finally {
    await service.stop();
  }
});

test('the CLI writes the bytes that the page downloads', async ({ review, project }) => {
  await review.decide('rejected', ['orders@768'], { reason: 'Too pink' });
  const { stdout } = await project.cli(['review', '--report', 'out/report.html', '--summary', 'summary.md']);
  expect(stdout).toBe(`${project.path('out/report.html')}\n${project.path('summary.md')}\n`);
  expect(project.read('out/report.html').equals(await review.bytes(`runs/${CHANGED}/report.html`))).toBe(true);
  const summary = project.read('summary.md').toString();
  expect(summary).toBe((await review.bytes(`runs/${CHANGED}/summary.md`)).toString());
  expect(summary).toMatch(
    /\| `div.bars` `height` `180px` → `140px` at `css\/site.css:\d+` \| `index@375`, `index@768` \| 2 pending \|/,
  );
  expect(summary).toContain('- `orders@768`: `Too pink`');
});

test('the command prints the address of the run, and refuses a port that is taken', async ({ review, project }) => {
  const { child, seen, finished } = project.start(CLI, ['review', UNSTABLE, '--json']);
  await Promise.race([once(child.stdout, 'data'), finished]);
  child.kill();
  expect(JSON.parse(seen.stdout).url).toMatch(new RegExp(`^http://127.0.0.1:\\d+/#/runs/${UNSTABLE}$`));
  await finished;
  await expect(startService(review.library, { port: Number(new URL(review.url).port) })).rejects.toThrow(
    'Choose another',
  );
});
