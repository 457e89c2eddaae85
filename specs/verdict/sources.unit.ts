import path from 'node:path';
import { Sources } from '../../support/skips/sources.js';
import { argumentsToRepeat, readArguments } from '../../support/verdict/arguments.js';
import { goldenSpecsOf } from '../../support/verdict/golden-specs.js';
import { findStraySpecs } from '../../support/verdict/strays.js';
import { expect, test } from '../helpers/test.js';

const spec = (from = '@playwright/test') => `import { test } from '${from}'; test('a', () => {});`;

test('a stray spec is one that Playwright could run and nothing picks up', async ({ project }) => {
  const strays = {
    'e2e/aliased.test.ts': spec('@/fixtures'),
    'e2e/legacy/ignored.spec.ts': spec(),
    'e2e/misnamed.ts': `import { test } from './fixtures'; for (const n of [1]) test(\`a \${n}\`, () => {});`,
    'e2e/tour.ts': `import { walk } from 'paintproof'; walk('tour', { steps: [] });`,
    'src/outside.spec.ts': spec('paintproof'),
    'src/unparsed.spec.ts': `${spec()} }`,
  };
  project.write(strays).write({
    '.gitignore': 'build',
    'e2e/fixtures.ts': `import { test as base } from '@playwright/test'; export const test = base.extend({});`,
    'e2e/Picked.SPEC.ts': `${spec()} import './shared';`,
    'e2e/login.setup.ts': spec(),
    'e2e/shared.ts': spec(),
    'e2e/suite.ts': `import { test } from './fixtures'; export function suite() { test('a', () => {}); }`,
    'e2e/vitest.test.ts': spec('vitest'),
    'e2e/node.test.ts': spec('node:test'),
    'src/jest.test.ts': `test('a', () => {});`,
    'build/copy.spec.js': spec(),
    'admin/playwright.config.ts': '',
    'admin/own.spec.ts': spec(),
    'playwright.smoke.config.js': `export default { testDir: 'smoke' };`,
    'smoke/other.spec.js': spec(),
    'playwright.base.config.js': 'export default {};',
    'playwright.config.js': `export { default } from './playwright.base.config.js';`,
  });
  project.git('init', '--quiet');
  const testDir = project.path('e2e');
  const configFile = project.path('playwright.config.js');
  const projects = [
    { testDir, testMatch: ['*.spec.ts'], testIgnore: ['legacy/**'] },
    { testDir, testMatch: [{ source: 'setup\\.ts$', flags: 'g' }], testIgnore: [] },
  ];
  const found = await findStraySpecs({ root: project.dir, configFile, projects, tests: [] }, new Sources());
  expect(found.map((file) => path.relative(project.dir, file))).toEqual(Object.keys(strays));
});

test('a spec is left out of a baseline only when it cannot take a golden', ({ project }) => {
  const specs = {
    'direct.spec.ts': `expect(page).toMatchGolden('a');`,
    'walked.spec.ts': `import { walk } from 'paintproof'; walk('tour', { steps: [{ title: 'Home', golden: 'home' }] });`,
    'helped.spec.ts': `import './helper';`,
    'aliased.spec.ts': `import '@/helper';`,
    'shared.spec.ts': `import 'kit/shots';`,
    'plain.spec.ts': `import 'paintproof'; import 'node:fs'; import '@playwright/test'; const data = { golden: '.toMatchGolden()' };`,
  };
  project.write(specs).write({
    'helper.ts': specs['direct.spec.ts'],
    'node_modules/kit/package.json': '{ "peerDependencies": { "paintproof": "*" } }',
  });
  const files = Object.keys(specs).map((file) => project.path(file));
  expect(goldenSpecsOf(files, project.dir)).toEqual(Object.keys(specs).slice(0, -1));
});

test("an option's value is no filter, and an unknown option may be one", () => {
  const isWhole = (line) => readArguments(line.split(' ')).isWhole;
  const whole = ['-j 2 --reporter line', '-u all -x', '-c e2e/a.ts --shard=1/2', '--trace on -- orders'];
  const filtered = ['orders', '--headed 12', '-g a', '--project=a', '--last-failed', '--only-changed', '--novel'];
  expect([...whole, ...filtered].filter(isWhole)).toEqual(whole);
  expect(() => readArguments(['--reporter'])).toThrow('argument missing');
});

test('a repeated run keeps its filters and its revision, and writes no golden', () => {
  expect(argumentsToRepeat(['orders', '-u', 'all', '--', 'x'], 'main').join(' ')).toBe(
    'orders -u all --update-snapshots=none --against=main -- x',
  );
});
