import { expect, test } from '../helpers/test.js';

const spec = (body) => `import { test, expect } from '@playwright/test';\n${body}`;
const config = (settings = '') => `export default { testDir: 'specs', workers: 1, ${settings} };`;
const PASSES = `test('adds', () => expect(1 + 1).toBe(2));`;
const FAILS = `test('adds wrongly', () => expect(1 + 1).toBe(3));`;
const NEEDS_DB = `import { test, expect, requireComponent } from 'paintproof';
test('saves', () => { requireComponent('db:postgres', 'no server answers'); expect(1).toBe(2); });`;
const DB_ENTRY = { component: 'db', jobs: ['local'], reason: 'Laptops lack a database', owner: 'data', runsIn: 'ci' };

/** `statuses` are those of `playwright test` and of `paintproof test`. */
const PROJECTS = [
  {
    name: 'a test fails, and a reporter of the project calls the run passed',
    files: {
      'specs/a.spec.js': spec(`${PASSES} test.describe.serial('group', () => { ${FAILS} ${PASSES} });`),
      'kind.js': `export default class { onEnd() { return { status: 'passed' }; } }`,
    },
    args: ['--reporter=./kind.js'],
    statuses: [0, 1],
    last: '1 passed, 1 failed, 1 skipped',
  },
  {
    name: 'a spec does not load',
    files: { 'specs/a.spec.js': spec(PASSES), 'specs/b.spec.js': spec(`throw new Error('at load');`) },
    statuses: [1, 1],
    says: 'failed: Playwright failed the run: Error: at load',
  },
  {
    name: 'every test passes and global teardown fails',
    files: {
      'playwright.config.js': config(`globalTeardown: './down.js'`),
      'down.js': `export default () => { throw new Error('in teardown'); };`,
      'specs/a.spec.js': spec(PASSES),
    },
    statuses: [1, 1],
    last: '1 passed, 0 failed, 0 skipped',
  },
  {
    name: 'the config does not load',
    files: { 'playwright.config.js': 'export default {' },
    statuses: [1, 2],
    says: 'left no report',
  },
  {
    name: 'the runner exits before it reports',
    files: { 'specs/a.spec.js': spec(`process.exit(0); ${FAILS}`) },
    statuses: [0, 2],
    says: 'Playwright ended with status 0 and left no report',
  },
  {
    name: 'a shard is empty',
    files: { 'specs/a.spec.js': spec(PASSES) },
    args: ['--shard=2/2', '--reporter=json'],
    statuses: [0, 1],
    says: 'failed: No test ran',
    check: ({ json }) => expect(json.stats.expected).toBe(0),
  },
  {
    name: 'every test but the set-up skips, with an entry',
    files: {
      'playwright.config.js': config(
        `projects: [{ name: 'login', testMatch: '*.setup.js' }, { dependencies: ['login'] }]`,
      ),
      'paintproof.config.js': `export default ${JSON.stringify({ skips: [DB_ENTRY] })};`,
      'specs/login.setup.js': spec(PASSES),
      'specs/a.spec.js': NEEDS_DB,
    },
    statuses: [0, 1],
    says: 'failed: No test ran',
    last: '1 passed, 0 failed, 1 skipped',
  },
  {
    name: 'a skip has no entry',
    files: { 'specs/a.spec.js': `${NEEDS_DB}\n${PASSES}` },
    args: ['--reporter', 'line'],
    statuses: [0, 1],
    says: 'failed: 1 skip is not accounted for.',
  },
  {
    name: 'test.only hides a failure',
    files: { 'specs/a.spec.js': spec(`test.only('alone', () => expect(1).toBe(1));`), 'specs/b.spec.js': spec(FAILS) },
    statuses: [0, 1],
    says: 'failed: 1 line bypasses requireComponent, such as specs/a.spec.js:2.\n1 passed',
  },
  {
    name: 'no project picks up a spec',
    files: { 'specs/a.spec.js': spec(PASSES), 'specs/b.spce.js': spec(FAILS) },
    statuses: [0, 1],
    says: 'failed: 1 spec file is picked up by no project, such as specs/b.spce.js.',
  },
  {
    name: 'all is well, and a filter leaves a stray spec aside',
    files: {
      'specs/a.spec.js': spec(
        `${PASSES} test('is told', () => expect(test.info().config.argv.slice(-2)).toEqual(['--', '--json']));`,
      ),
      'other/b.spec.js': spec(FAILS),
      'own.js': `export default class { onEnd() { console.log('own reporter'); } }`,
    },
    args: ['a.spec', '--add-reporter', './own.js', '--', '--json'],
    statuses: [0, 0],
    says: 'own reporter',
    last: '2 passed, 0 failed, 0 skipped',
  },
];

for (const { name, files, args = [], statuses, says = '', last, check } of PROJECTS) {
  const write = (project) => project.write({ 'playwright.config.js': config(), ...files });

  test(`paintproof test exits ${statuses[1]} when ${name}`, async ({ project }) => {
    const ours = await write(project).cli(['test', ...args]);
    expect(ours.status, ours.output).toBe(statuses[1]);
    expect(ours.output).toContain(says);
    expect(ours.output.trimEnd().split('\n').at(-1)).toMatch(last ?? /^\d+ passed, \d+ failed, \d+ skipped$/);
    check?.(ours);
  });

  test(`playwright test alone exits ${statuses[0]} when ${name}`, { tag: '@long' }, async ({ project }) => {
    const theirs = await write(project).playwright(args);
    expect(theirs.status, theirs.output).toBe(statuses[0]);
  });
}
