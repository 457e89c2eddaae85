import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { areaOf, intersection } from '../../support/image/geometry.js';
import { compose, invert, mapPoint } from '../../support/sight/affine.js';
import { contrastRatio } from '../../support/sight/contrast.js';
import { tilesAround } from '../../support/sight/ink.js';

const check = (property) => fc.assert(property, { seed: 1 });
const integer = (min, max) => fc.integer({ min, max });

test('a view and the tiles around it share out a nearby region, and each tile fits the view', () => {
  const region = fc.record({
    x: integer(-99, 99),
    y: integer(-99, 99),
    width: integer(1, 150),
    height: integer(1, 150),
  });
  const view = fc.record({ x: integer(-9, 9), y: integer(-9, 9), width: integer(50, 200), height: integer(50, 200) });
  check(
    fc.property(region, view, (region, view) => {
      const tiles = tilesAround(region, view);
      expect(tiles.reduce((sum, tile) => sum + areaOf(tile), areaOf(intersection(region, view)))).toBe(areaOf(region));
      expect(
        tiles.filter(
          (tile) => tile.width > view.width || tile.height > view.height || areaOf(intersection(tile, view)),
        ),
      ).toEqual([]);
    }),
  );
});

test('a point mapped through two frames and back is where it began', () => {
  const matrix = fc.array(integer(-9, 9), { minLength: 6, maxLength: 6 }).filter(([a, b, c, d]) => a * d !== b * c);
  check(
    fc.property(matrix, matrix, integer(-99, 99), integer(-99, 99), (outer, inner, x, y) => {
      const back = mapPoint(invert(compose(outer, inner)), mapPoint(outer, mapPoint(inner, { x, y })));
      expect(Math.hypot(back.x - x, back.y - y)).toBeLessThan(1e-6);
    }),
  );
});

test("contrast ratios are WCAG's", () => {
  expect(contrastRatio([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  expect(contrastRatio([255, 255, 255], [255, 0, 0])).toBeCloseTo(3.998, 3);
  expect(contrastRatio([0, 0, 255], [255, 255, 255])).toBeCloseTo(8.592, 3);
});
