import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { readChunks, sameImageBytes, withChunks } from '../../support/image/chunks.js';
import { comparePixels } from '../../support/image/compare.js';
import { decodePng, encodePng } from '../../support/image/png.js';
import { Stack } from '../../support/image/stack.js';

const SEEDED = { seed: 1, numRuns: 60 };

const image = (width) =>
  fc.integer({ min: 1, max: 40 }).chain((height) =>
    fc.uint8Array({ minLength: width * height * 4, maxLength: width * height * 4 }).map((bytes) => ({
      width,
      height,
      data: Buffer.from(bytes.map((byte, at) => (at % 4 === 3 ? 255 : byte))),
    })),
  );

test('stacked images decode to their parts, whatever filter each used', async () => {
  const parts = fc.array(fc.tuple(image(5), fc.integer({ min: 0, max: 4 })), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(parts, fc.constantFrom(2, 6), async (images, colorType) => {
    const stack = new Stack();
    for (const [pixels, filterType] of images) stack.add(PNG.sync.write(pixels, { filterType, colorType }));
    const whole = Buffer.concat(images.map(([{ data }]) => data));
    expect(decodePng(await stack.toPng()).data.equals(whole)).toBe(true);
  });
  await fc.assert(property, SEEDED);
});

test('rows that mostly repeat the one above, as in a screenshot, are decoded', () => {
  const [width, height] = [23, 4];
  const specks = fc.array(fc.tuple(fc.nat(width * height - 1), fc.nat(2), fc.nat(255)), { maxLength: 9 });
  const property = fc.property(specks, fc.constantFrom(2, 6), (edits, colorType) => {
    const data = Buffer.alloc(width * height * 4, 255);
    for (const [pixel, channel, value] of edits) data[pixel * 4 + channel] = value;
    expect(decodePng(PNG.sync.write({ width, height, data }, { filterType: 2, colorType })).data).toEqual(data);
  });
  fc.assert(property, SEEDED);
});

test('every changed pixel is counted and lies in a region', () => {
  const edits = fc.uniqueArray(fc.nat(), { maxLength: 12 });
  const property = fc.property(image(50), edits, (before, picks) => {
    const after = { ...before, data: Buffer.from(before.data) };
    const changed = new Set(picks.map((pick) => pick % (50 * before.height)));
    for (const pixel of changed) after.data[pixel * 4 + (pixel % 3)] ^= 1;
    const { pixels, largestStep, regions } = comparePixels(before, after);
    expect([pixels, largestStep]).toEqual([changed.size, Math.sign(changed.size)]);
    for (const [x, y] of [...changed].map((pixel) => [pixel % 50, Math.floor(pixel / 50)])) {
      expect(regions.some((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height)).toBe(true);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 25 });
});

test('metadata never affects equality, and no cut or flipped byte goes unnoticed', () => {
  const property = fc.property(image(4), fc.nat(), (pixels, pick) => {
    const png = encodePng(pixels);
    expect(sameImageBytes(png, withChunks(png, [{ type: 'tEXt', data: Buffer.from('a\0b') }]))).toBe(true);
    const other = { ...pixels, data: Buffer.from(pixels.data) };
    other.data[0] ^= 1;
    expect(sameImageBytes(png, encodePng(other))).toBe(false);
    const at = pick % png.length;
    expect(() => readChunks(png.subarray(0, at))).toThrow();
    expect(() => readChunks(Buffer.from(png.with(at, png[at] ^ 1)))).toThrow();
  });
  fc.assert(property, SEEDED);
});
