import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { structuralChanges } from '../../support/explain/changes.js';
import { matchTrees } from '../../support/explain/match.js';
import { shorthandValue } from '../../support/explain/properties.js';
import { compareRows } from '../../support/explain/row-shifts.js';
import { longestRising } from '../../support/explain/sequence.js';
import { fileName, SourceMap } from '../../support/explain/source-map.js';
import { NOTHING, Strata } from '../../support/explain/strata.js';
import { treeOf } from '../../support/explain/tree.js';
import { decodePng } from '../../support/image/png.js';
import { physicalName, stemOf } from '../../support/page/layout/names.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 4, numRuns: 200 });
const upTo = (max, min = 0) => fc.integer({ min, max });

test('the fast decoder agrees with pngjs on every filter, with and without alpha', () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(0, 255), upTo(255)), { minLength: 1, maxLength: 60 });
  holds(
    upTo(7, 1),
    upTo(7, 1),
    bytes,
    upTo(4, -1),
    fc.constantFrom(2, 6),
    (width, height, values, filterType, colorType) => {
      const data = Buffer.alloc(width * height * 4, Buffer.from(values));
      const png = PNG.sync.write({ width, height, data }, { filterType, colorType });
      expect(decodePng(png).data.equals(PNG.sync.read(png).data)).toBe(true);
    },
  );
});

test('strata give the last rectangle that holds each pixel, whichever rows are skipped', () => {
  const rect = fc.record({ x: upTo(9, -3), y: upTo(9, -3), width: upTo(9), height: upTo(9) });
  holds(fc.array(rect), fc.subarray([...Array(12).keys()]), (rects, rows) => {
    const strata = new Strata(rects, 8);
    const topAt = (x, y) => rects.findLastIndex((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
    const expected = rows.map((y) => Array.from({ length: 8 }, (_, x) => Math.max(topAt(x, y), NOTHING)));
    expect(rows.map((y) => [...strata.row(y)])).toEqual(expected);
  });
});

test('the longest rising run is as long as an exhaustive search finds', () => {
  const longest = (items, floor) =>
    Math.max(0, ...items.map((item, at) => (item > floor ? 1 + longest(items.slice(at + 1), item) : 0)));
  holds(fc.array(upTo(9), { maxLength: 9 }), (items) => {
    const run = longestRising(items, (item) => item);
    expect(run).toEqual([...new Set(run)].sort());
    expect(run).toHaveLength(longest(items, -1));
  });
});

function changesBetween(...lists) {
  const [before, after] = lists.map((texts, build) => {
    const node = (depth, tag, classes, content = '') => [depth, tag, '', classes, 1, 0, [0, 0, 9, 9], content, ''];
    const items = texts.flatMap((text) => [node(1, 'li', `List_item__a${build}b7c`), node(2, '#text', '', text)]);
    return treeOf({ nodes: [node(0, 'ul', ''), ...items], looks: [[-1, {}, []]], rules: [] }, {});
  });
  matchTrees(before, after);
  return structuralChanges(before, after).effects.map(({ change }) => [change.kind, change.before, change.after]);
}

test('one insertion, removal or rewording in any list is one change, twins and hashed classes notwithstanding', () => {
  holds(fc.array(fc.constantFrom(...'abcdef'), { minLength: 1, maxLength: 12 }), fc.nat(), (texts, place) => {
    const at = place % texts.length;
    expect(changesBetween(texts, texts)).toEqual([]);
    expect(changesBetween(texts, texts.toSpliced(at, 0, 'new'))).toEqual([['added', undefined, 'new']]);
    expect(changesBetween(texts, texts.toSpliced(at, 1))).toEqual([['removed', texts[at], undefined]]);
    expect(changesBetween(texts, texts.with(at, 'new'))).toEqual([['text', texts[at], 'new']]);
  });
});

test('a shuffled list has only reorders, and as few as can be', () => {
  holds(fc.shuffledSubarray([...'abcdefgh'], { minLength: 8 }), (texts) => {
    const kept = longestRising(texts, (text) => text.charCodeAt(0)).length;
    expect(changesBetween([...'abcdefgh'], texts).map(([kind]) => kind)).toEqual(Array(8 - kept).fill('reordered'));
  });
});

test('rows inserted anywhere in an image are its only changed region', () => {
  const image = (shades) => ({
    width: 2,
    height: shades.length,
    data: Buffer.from(shades.flatMap((shade) => Array(8).fill(shade))),
  });
  holds(fc.array(upTo(12), { minLength: 1, maxLength: 30 }), fc.nat(), upTo(5, 1), (shades, place, height) => {
    const y = place % shades.length;
    const { regions } = compareRows(image(shades), image(shades.toSpliced(y, 0, ...Array(height).fill(200))));
    expect(regions).toEqual([{ x: 0, y, width: 2, height }]);
  });
});

test('names lose their hashes and logical sides, and plain ones are left alone', () => {
  const stems = {
    Card_title__x7Kq2: 'Card_title',
    'page_main__-a_Bc': 'page_main',
    _title_1f9ab_12: 'title',
    'css-1x2y3z4': '',
    'svelte-9k2lq0': '',
    'card__title--large': 'card__title--large',
    'col-md-12': 'col-md-12',
    'bg-red-500': 'bg-red-500',
  };
  expect(Object.keys(stems).map(stemOf)).toEqual(Object.values(stems));
  const logical = ['margin-inline-start', 'inset-block-end', 'border-start-end-radius', 'max-inline-size', 'font-size'];
  expect(logical.map((name) => physicalName(name, true))).toEqual([
    'margin-right',
    'bottom',
    'border-top-left-radius',
    'max-width',
    'font-size',
  ]);
  expect(
    ['1 1 1 1', '1 2 1 2', '1 2 3 2', '1 1 1 2', '1 1 2 1', '0 0'].map((text) => shorthandValue(text.split(' '))),
  ).toEqual(['1', '1 2', '1 2 3', '1 1 1 2', '1 1 2', '0']);
});

test('a source map is refined within its rule, distrusted when stale, and never fetched from another host', async () => {
  const sourcesContent = ['h1 {\n  margin: 0;\n  color: red;\n}'];
  const map = JSON.stringify({
    version: 3,
    sources: ['webpack://shop/./src/a.css'],
    sourcesContent,
    names: [],
    mappings: 'AAAA;AACA',
  });
  const asked = [];
  const load = (url) =>
    SourceMap.load(
      { page: 'http://127.0.0.1:9/', sheet: '/a.css', map: url },
      async (address) => asked.push(address) && map,
    );
  const loaded = await load('a.css.map');
  expect(loaded.sourceOf(0, 12, 'color')).toEqual({ file: 'src/a.css', line: 3, text: 'color: red;' });
  expect(loaded.sourceOf(1, 0, 'margin-top')).toMatchObject({ line: 2 });
  expect(loaded.sourceOf(1, 0, 'color')).toBeUndefined();
  expect(await load('http://127.0.0.1:10/a.css.map')).toBeUndefined();
  expect(asked).toEqual(['http://127.0.0.1:9/a.css.map']);
  expect(fileName(`${process.cwd()}/src/my%20app.css?t=1`, 'http://127.0.0.1:9')).toBe('src/my app.css');
});
