import { findBypasses, unlistedBypasses } from '../../support/skips/bypasses.js';
import { scanScript } from '../../support/skips/scan.js';
import { Sources } from '../../support/skips/sources.js';
import { expect, test } from '../helpers/test.js';

const IMPORT = `import { test } from '@playwright/test';`;
const found = (source, file = 'a.spec.ts') => scanScript(source, file).bypasses.map(({ component }) => component);

const BYPASSES = {
  'test.skip': [
    `${IMPORT} test.skip('a', () => {});`,
    `${IMPORT} test\n  . /* hidden */ describe\n  ['skip']('a', () => {});`,
    `${IMPORT} test('a', () => { test.skip(process.platform === 'win32'); });`,
    `${IMPORT} test('a', ({}, info) => { if (slow) info.skip(); });`,
    `${IMPORT} test('a', () => { test.info().skip(); });`,
    `${IMPORT} test('a', () => test.step.skip('b', () => {}));`,
    `${IMPORT} test('a', () => test.step('b', (step) => step.skip(isSlow)));`,
    `${IMPORT} const maybe = slow ? test.skip : test;`,
    `${IMPORT} const { skip } = test;`,
    `${IMPORT} (test as any)?.skip(); const n = <number>1;`,
    `${IMPORT} const text = \`\${test.skip()}\`;`,
    `export function bail(testInfo) { testInfo.skip(); }`,
  ],
  'test.only': [
    `import { test as it } from './fixtures'; it.describe.serial.only('a', () => {});`,
    `import { test as base } from 'paintproof'; const mine = base.extend<{ a: 1 }>({}); mine.only('a', () => {});`,
    `import signedIn from './fixtures'; signedIn.only('a', async () => {});`,
    `import * as pw from '@playwright/test'; pw.test.only('a', () => {});`,
    `const { test: t } = require('@playwright/test'); const { describe } = t; describe.only('a', () => {});`,
    `import { mergeTests } from '@playwright/test'; const all = mergeTests(a, b); all.only('a', () => {});`,
    `${IMPORT} class Page { @step() async open() {} } test.fail.only('a', () => {});`,
  ],
  'test.fixme': [`\uFEFF${IMPORT}\r\ntest.describe.fixme(() => {});`],
};

test('every way to reach skip, fixme and only is found', () => {
  for (const [component, sources] of Object.entries(BYPASSES)) {
    for (const source of sources) expect(found(source), source).toEqual([component]);
  }
});

test('comments, strings and other objects are not', () => {
  const innocent = `${IMPORT} import { query } from './db';
    // test.skip('a')
    /* test.only('b', () => {}) */
    test("test.fixme('c')", () => [\`test.skip()\`, /test.only\\(/, <p>test.skip()</p>, query.skip(10)]);
    cases.filter((test) => test.skip);
    for (const test of cases) if (test.only) run(test);
    test.describe.configure({ mode: 'serial' }); test.slow(); test.info().project.metadata.skip;`;
  expect(found(innocent, 'a.spec.tsx')).toEqual([]);
  expect(found(`${innocent} test.skip();`, 'a.spec.tsx')).toEqual(['test.skip']);
});

test('helpers are scanned through imports, and entries list what is found', ({ project }) => {
  project.write({
    'a.spec.ts': `${IMPORT} import './lib/shared.js';\ntest.describe('cart', () => {\n  test.only('adds', () => {});\n});`,
    'lib/shared.ts': `export * from '../deep'; import '../a.spec';`,
    'deep/index.js': `${IMPORT}\ntest.skip(isSlow);`,
    'unused.ts': `${IMPORT} test.skip();`,
  });
  const uses = findBypasses(new Sources(), [project.path('a.spec.ts')], project.dir);
  expect(uses.map(({ place, test }) => [place, test])).toEqual([
    ['a.spec.ts:3', 'a.spec.ts › cart › adds'],
    ['deep/index.js:2', 'deep/index.js'],
  ]);
  const entries = [
    { component: 'test.only', test: 'cart > adds', jobs: ['local'] },
    { component: 'test.skip', test: 'deep/', jobs: ['windows'] },
  ];
  expect(unlistedBypasses(uses, entries, 'local')).toEqual([]);
  expect(unlistedBypasses(uses, entries, 'ci')).toEqual([uses[0]]);
});
