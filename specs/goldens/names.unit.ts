import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { nameFoundPages, nameListedPages, nameOfPath } from '../../support/check/naming.js';
import { fileOfName, nameOfFile } from '../../support/goldens/names.js';
import { Refusal } from '../../support/host/errors.js';

const SEEDED = { seed: 1, numRuns: 500 };
const awkward = fc.string({ unit: fc.constantFrom(...'ab/.% "\'\\:*?\n\0\x85注é', '..', 'con', '%2E'), maxLength: 8 });

test('a name becomes a portable file inside the folder that gives the name back, or is refused', () => {
  let accepted = 0;
  const property = fc.property(awkward, (name) => {
    if (name.split('/').some((part) => ['', '.', '..'].includes(part))) {
      expect(() => fileOfName(name)).toThrow(Refusal);
      return;
    }
    accepted++;
    expect(fileOfName(name)).not.toMatch(/["\\:*?\p{Cc}]|(^|\/)([. /]|con[./])|[. ]\//u);
    expect(nameOfFile(fileOfName(name))).toBe(name);
  });
  fc.assert(property, SEEDED);
  expect(accepted).toBeGreaterThan(200);
});

test('ordinary names stay readable', () => {
  expect(['orders@375', 'shop/注文 list', 'cafe\u0301'].map(fileOfName)).toEqual([
    'orders@375.png',
    'shop/注文 list.png',
    'café.png',
  ]);
  expect(() => fileOfName('x'.repeat(300))).toThrow('too long');
});

test("a page's name comes from its path, and never holds its query", () => {
  const paths = ['/', '/orders', 'docs/', '/docs/a b.html', '/%E6%B3%A8', '/#/cart', '/../../etc'];
  expect(paths.map(nameOfPath)).toEqual(['index', 'orders', 'docs/index', 'docs/a b', '注', 'index#/cart', 'etc']);
  expect(nameOfPath('/reset?token=secret')).toMatch(/^reset~[0-9a-f]{8}$/);
});

test('found pages always get distinct, usable names', () => {
  const property = fc.property(fc.uniqueArray(awkward.map((text) => `/x${text}`)), (paths) => {
    const files = nameFoundPages([...paths, '/Y', '/y', '/y.html']).map(({ name }) => fileOfName(name).toLowerCase());
    expect(new Set(files).size).toBe(files.length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test('listed pages that would share a file are refused', () => {
  expect(() => nameListedPages([{ path: '/About' }, { path: '/about' }])).toThrow('differ only in case');
  expect(() => nameListedPages([{ path: '/a' }, { path: '/a.html' }])).toThrow('Give one a `name`');
});
