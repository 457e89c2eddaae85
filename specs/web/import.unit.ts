import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { sha256 } from '../../support/host/files.js';
import { importRuns } from '../../support/runs/import.js';
import { openArgument } from '../../web/server/open.js';
import { CHANGED, expect, test } from './fixtures.js';

/** The sample's changed run as CI would upload it. */
function zipOfRun({ project }, extra = {}) {
  const files = project.list(`.paintproof/runs/${CHANGED}/**`).map((file) => [`artifact/${file}`, project.read(file)]);
  project.write({ 'run.zip': zipSync({ ...Object.fromEntries(files), ...extra }, { level: 0 }) });
  return project.path('run.zip');
}

test("CI's images are approved here, though a later local run has another renderer", async ({ review, project }) => {
  const zip = zipOfRun(review);
  const local = { ...review.record(), id: '2026', startedAt: '2026-01-01T00:00:00Z' };
  local.renderer.platform = 'darwin-arm64';
  for (const shot of local.shots) shot.images.actual = sha256('drawn here');
  project.write({ '.paintproof/runs/2026/run.json': JSON.stringify(local) });

  const run = await openArgument(review.library, zip);
  expect(await review.api(`runs/${run}`)).toMatchObject({ isImported: true, counts: { changed: 4 } });
  expect((await review.decide('approved', ['orders@768'], { run })).status).toBe(200);
  expect(review.changes()).toEqual({ 'orders@768': 'approved' });
});

test('a run from elsewhere is never run again, even from inside .paintproof/runs', async ({ review, project }) => {
  const imported = await openArgument(review.library, zipOfRun(review));
  fs.cpSync(project.path('.paintproof/runs', CHANGED), project.path('.paintproof/runs/unpacked'), { recursive: true });
  expect((await review.api(`runs/${CHANGED}`)).rerun).toBe('paintproof check');
  for (const run of [imported, 'unpacked']) {
    expect((await review.api(`runs/${run}`)).rerun).toBeUndefined();
    expect((await review.api('rerun', { run })).status).toBe(409);
  }
  expect((await review.api('rerun')).state).toBe('idle');
});

test('no name, link or image in a run reaches outside goldens/', async ({ review, project }) => {
  const script = '<script>alert(1)</script>';
  project.write({
    'outside/secret.png': 'secret',
    [`.paintproof/runs/${CHANGED}/images/${sha256(script)}.png`]: script,
  });
  fs.symlinkSync(project.path('outside'), project.path('goldens/linked'));
  review.rewrite((record, { 'returns@375': shot }) => {
    const names = ['../outside/up', project.path('outside/absolute'), 'linked/through', 'linked/deeper/through'];
    record.shots = [
      ...names.map((name) => ({ ...shot, name })),
      { ...shot, name: 'script', images: { actual: sha256(script) } },
    ];
    record.orphans = ['../outside/secret', 'linked/secret'];
  });
  const run = await openArgument(review.library, zipOfRun(review));
  const before = project.list('{outside,goldens}/**');

  const names = Object.keys(await review.shots(run));
  expect(names).toHaveLength(5);
  for (const name of names) expect((await review.decide('approved', [name], { run })).status, name).toBe(409);
  for (const name of ['../outside/secret', 'linked/secret']) {
    expect((await review.api(`runs/${run}/golden?name=${name}`)).status).toBe(409);
    const shots = [{ name, image: sha256('secret') }];
    expect((await review.api(`runs/${run}/decisions`, { verdict: 'approved', shots })).status).toBe(404);
  }
  expect(project.list('{outside,goldens}/**')).toEqual(before);
});

test("only a run's own files are copied, and links are not followed", async ({ review, project }) => {
  const dir = project.path('.paintproof/runs', CHANGED);
  project.write({ 'secret.json': '{}', [`.paintproof/runs/${CHANGED}/entries/sightings/run.sh`]: '' });
  fs.symlinkSync(project.path('secret.json'), path.join(dir, 'entries/sightings/link.json'));
  fs.symlinkSync(project.dir, path.join(dir, 'entries/linked'));
  const [run, ...others] = await importRuns(dir);
  expect([fs.readdirSync(run.dir), others]).toEqual([['images', 'run.json'], []]);
  expect(await run.read()).toMatchObject({ id: review.record().id });
});

test('input that is no run is refused by name', async ({ review, project }) => {
  const bomb = Buffer.from(zipSync({ 'run.json': new Uint8Array(100_000) }));
  bomb.writeUInt32LE(2 ** 31, bomb.indexOf('PK\x01\x02') + 24);
  const inputs = {
    'text.zip': ['not a zip', /text.zip cannot be opened as a run/],
    'empty.zip': [zipSync({ 'notes.txt': Buffer.from('hi') }), /holds no run.json/],
    'climbing.zip': [zipSync({ '../run.json': Buffer.from('{}') }), /invalid relative path/],
    'wrong.zip': [
      zipSync({ 'run.json': Buffer.from('{"version":1,"id":"../x"}') }),
      /its run.json is not a run record: id is wrong/,
    ],
    'newer.zip': [zipSync({ 'run.json': Buffer.from('{"version":99}') }), /from a newer paintproof/],
    'bomb.zip': [bomb, /larger than 256 MB/],
  };
  for (const [name, [bytes, message]] of Object.entries(inputs)) {
    project.write({ [name]: bytes });
    await expect(openArgument(review.library, project.path(name))).rejects.toThrow(message);
  }
  await expect(openArgument(review.library, 'nothing')).rejects.toThrow(`The latest runs are ${CHANGED}`);
});
