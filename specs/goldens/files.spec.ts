import fs from 'node:fs';
import { PNG } from 'pngjs';
import { readStamp, stampChunk } from '../../support/goldens/stamp.js';
import { withChunks } from '../../support/image/chunks.js';
import { decodePng, encodePng } from '../../support/image/png.js';
import { expect, html, test } from '../helpers/studio.js';

test('an optimised golden passes and is left alone', async ({ studio }) => {
  const site = await studio({ '/': html('<h1>Orders</h1>') });
  const original = await site.approve();
  const optimised = PNG.sync.write(decodePng(original), { colorType: 0, deflateLevel: 9 });
  expect(optimised.equals(original)).toBe(false);
  await site.goldens.write('shot', optimised);
  expect((await site.check()).outcome).toBe('same');
  expect((await site.goldens.readRaw('shot')).equals(optimised)).toBe(true);
});

test('a damaged golden is named with its defect and its fix, and never passes', async ({ studio }) => {
  const site = await studio({ '/': html('<h1>Orders</h1>') });
  const png = await site.approve();
  const defects = [
    ['version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n', /Git LFS pointer.*git lfs pull/s],
    ['', /it is empty.*git checkout/s],
    [png.subarray(0, -5), /cut short.*git checkout/s],
    ['<<<<<<< HEAD', /not a PNG/],
  ];
  for (const [bytes, message] of defects) {
    fs.writeFileSync(site.goldens.fileOf('shot'), bytes);
    const shot = await site.check();
    expect(shot).toMatchObject({ outcome: 'error', message: expect.stringMatching(message) });
    expect(shot.message).toContain('goldens/shot.png');
  }
  fs.rmSync(site.goldens.fileOf('shot'));
  fs.mkdirSync(site.goldens.fileOf('shot'));
  expect(await site.check()).toMatchObject({ outcome: 'error', message: expect.stringContaining('EISDIR') });
});

test('a stamp names the renderer and decides nothing', async ({ studio }) => {
  const routes = { '/': html('<h1>Orders</h1>') };
  const site = await studio(routes);
  const png = await site.approve();
  const stamp = readStamp(png);
  expect(stamp).toMatchObject({ version: 1, owner: 'check', renderer: { version: expect.stringMatching(/^\d+\./) } });
  const renderer = { ...stamp.renderer, version: '1.0' };
  await site.goldens.write('shot', withChunks(encodePng(decodePng(png)), [stampChunk({ ...stamp, renderer })]));
  expect((await site.check()).outcome).toBe('same');
  routes['/'] += 'More';
  expect(await site.check()).toMatchObject({ outcome: 'changed', goldenRenderer: renderer });
});

test('a name that differs from a golden only in case is refused', async ({ studio }) => {
  const site = await studio({ '/': html('<h1>Orders</h1>') });
  await site.approve();
  expect(await site.check({ name: 'Shot' })).toMatchObject({
    outcome: 'error',
    message: expect.stringContaining('differ only in case'),
  });
});
