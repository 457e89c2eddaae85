import { expect, test } from '../helpers/test.js';

const SPEC = `import { execFileSync } from 'node:child_process';
import { test, expect, requireComponent } from 'paintproof';
test.beforeEach(() => expect(true).toBe(true));
test('present', () => { requireComponent('cache', undefined); expect(1).toBe(1); });
test('polls', () => expect.poll(() => 1).toBe(1));
test('idle', () => {});
test('saves', () => { requireComponent('db:postgres', 'no server answers'); });
test.describe('on a Mac', () => {
  test.beforeAll(() => { throw new Error('set-up ran'); });
  requireComponent('platform:darwin', 'this is no Mac');
  test('opens', () => {});
  test('closes', () => {});
});
test('shells out', () => {
  const line = JSON.stringify({ component: 'gpu', reason: 'none found', test: 'TestShaders' });
  expect(String(execFileSync('sh', ['-c', 'echo "$0" >> "$PAINTPROOF_SKIP_REPORT"', line]))).toBe('');
});
test.fixme('unfinished', () => {});`;

const entry = (component, extra = {}) => ({
  component,
  jobs: ['local'],
  reason: 'Laptops lack it',
  owner: 'data',
  runsIn: 'nightly',
  ...extra,
});

test('listed skips pass, and are reported to the terminal, the job summary and an outer run', async ({ project }) => {
  const skips = [entry('db'), entry('platform:darwin'), entry('gpu'), entry('test.fixme', { test: 'unfinished' })];
  project.write({ 'specs/a.spec.js': SPEC }).configure({ skips: [...skips, entry('redis')] });
  const env = { GITHUB_STEP_SUMMARY: project.path('summary.md'), PAINTPROOF_SKIP_REPORT: project.path('outer.jsonl') };
  const { status, json, output } = await project.cli(['test', '--json', '-j1'], { env });

  expect(status, output).toBe(0);
  expect(json).toMatchObject({
    ok: true,
    passed: 4,
    failed: 0,
    skipped: 4,
    assertedNothing: ['specs/a.spec.js › idle'],
  });
  expect(json.skips.map(({ component, test }) => `${component} ${test}`)).toEqual([
    'db:postgres specs/a.spec.js › saves',
    'platform:darwin specs/a.spec.js › on a Mac › opens',
    'platform:darwin specs/a.spec.js › on a Mac › closes',
    'test.fixme specs/a.spec.js › unfinished',
    'gpu TestShaders',
  ]);
  expect(json.unusedSkips.map(({ component }) => component)).toEqual(['redis']);
  expect(output.match(/PAINTPROOF-SKIP db.*/g)).toEqual([
    'PAINTPROOF-SKIP db:postgres: no server answers (specs/a.spec.js › saves)',
  ]);
  expect(String(project.read('summary.md'))).toContain('| gpu | TestShaders | none found | yes: Laptops lack it');
  const outer = String(project.read('outer.jsonl')).trim().split('\n');
  expect(outer).toHaveLength(5);
  expect(JSON.parse(outer[4])).toEqual({ version: 1, component: 'gpu', reason: 'none found', test: 'TestShaders' });
});

test('a required component fails its test, and a skip on a retry is no pass', async ({ project }) => {
  project.write({
    'specs/a.spec.js': `import { test, requireComponent } from 'paintproof';
      test.fail('known fault', () => { requireComponent('db:postgres', 'no server answers'); });
      test('elsewhere', () => { requireComponent('n/a:mobile', 'it has no menu'); });
      test.describe('retried', () => {
        test.describe.configure({ retries: 1 });
        test('gives up', ({}, { retry }) => { if (!retry) throw new Error('first try'); requireComponent('gpu', 'it left'); });
      });`,
  });
  const env = { PAINTPROOF_REQUIRE: 'cache, db n/a' };
  const { status, json, output } = await project.cli(['test', '--json', '-j1'], { env });
  expect(status).toBe(1);
  expect(json.tests.map(({ outcome }) => outcome)).toEqual(['failed', 'skipped', 'skipped']);
  expect(output).toMatch(
    /db:postgres is missing: no server answers\s+This test may not skip, because PAINTPROOF_REQUIRE names db/,
  );
  expect(json.problems).toEqual(['2 skips are not accounted for.']);
});
