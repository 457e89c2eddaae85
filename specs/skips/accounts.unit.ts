import fs from 'node:fs';
import fc from 'fast-check';
import { configSchema } from '../../support/config/schema.js';
import { accountFor, describes, unusedAllowances } from '../../support/skips/account.js';
import { covers, currentJob, whyRequired } from '../../support/skips/components.js';
import { appendSkips, markerLine, readSkipReport } from '../../support/skips/report.js';
import { describeSkips, skipsMarkdown } from '../../support/skips/table.js';
import { expect, test } from '../helpers/test.js';

const ENTRY = { component: 'db', jobs: ['local'], reason: 'Laptops lack it', owner: 'data', runsIn: 'nightly' };
const SKIP = { component: 'db:postgres', reason: 'no server', test: 'specs/a.spec.ts › orders › saves [1]' };

test('a component covers its variants and they cover it, but not each other', () => {
  const pairs = ['db db:postgres', 'db:postgres db', 'db:postgres db:mysql', 'db dbus', 'DB db'];
  expect(pairs.map((pair) => covers(...pair.split(' ')))).toEqual([true, true, false, false, true]);
});

test('what PAINTPROOF_REQUIRE requires', () => {
  const components = ['db:postgres', 'gpu', 'n/a:mobile', 'platform:darwin', 'browser', 'test.skip', 'golden:headed'];
  const required = (names) => components.filter((name) => whyRequired(name, { PAINTPROOF_REQUIRE: names }));
  expect(required(undefined)).toEqual(['browser']);
  expect(required(' cache,db\tplatform:darwin ')).toEqual(['db:postgres', 'browser']);
  expect(required('all')).toEqual(['db:postgres', 'gpu', 'browser']);
});

test('an unknown CI service is not the local job', () => {
  const settings = [
    {},
    { CI: 'false' },
    { CI: '1' },
    { CI: '1', GITHUB_JOB: 'e2e' },
    { GITHUB_JOB: 'e2e', PAINTPROOF_JOB: 'x' },
  ];
  expect(settings.map(currentJob)).toEqual(['local', 'local', 'ci', 'e2e', 'x']);
});

test('a skip needs an entry for its component, its test and this job', () => {
  const problem = (entry, env = {}, skip = SKIP) => accountFor([skip], [{ ...ENTRY, ...entry }], env)[0].problem;
  for (const test of [undefined, 'orders > saves [1]', 'specs/*saves', /ORDERS/gi])
    expect(problem({ test })).toBeUndefined();
  expect(problem({ test: 'refunds' })).toBe('not listed');
  expect(problem({ test: '*' }, {}, { ...SKIP, test: undefined })).toBe('not listed');
  expect(problem({ component: 'db:mysql' })).toBe('not listed');
  expect(problem({}, { CI: '1' })).toBe('not listed for the job ci');
  expect(problem({ jobs: ['*'] }, { PAINTPROOF_JOB: 'nightly' })).toBe('not listed for the job nightly');
  expect(problem({}, { PAINTPROOF_REQUIRE: 'db' })).toBe('PAINTPROOF_REQUIRE names db');
  const others = ['n/a:mobile', 'golden:ignored', 'golden:headed'].map((component) =>
    problem({}, {}, { ...SKIP, component }),
  );
  expect(others).toEqual(['not listed', 'not listed', undefined]);
});

test('a pattern matches as the regular expression with .* for each star would', () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 7 });
  const property = fc.property(text('ab*'), text('ab'), (pattern, name) => {
    const isMatch = new RegExp(pattern.replaceAll('*', '.*')).test(name);
    return describes({ ...ENTRY, test: pattern }, { ...SKIP, test: name }) === isMatch;
  });
  expect(fc.check(property, { seed: 7, numRuns: 500 }).counterexample).toBeNull();
});

test("only this job's entries can be unused", () => {
  const entries = [ENTRY, { ...ENTRY, component: 'gpu' }, { ...ENTRY, component: 'mail', jobs: ['windows'] }];
  expect(unusedAllowances(entries, [SKIP], ['local'])).toEqual([entries[1]]);
});

test('an entry without an owner, a real reason or a place to run is refused', () => {
  const wrongKey = (entry) =>
    configSchema.safeParse({ skips: [{ ...ENTRY, ...entry }] }).error?.issues[0].path[2] ?? null;
  for (const reason of [undefined, '', ' ... ', 'TODO', 'n/a', 'docker', 'flaky test', 'Skipped for now, fix later']) {
    expect(wrongKey({ reason }), reason).toBe('reason');
  }
  for (const owner of [undefined, ' ', '?', 'TBD', 'nobody']) expect(wrongKey({ owner }), owner).toBe('owner');
  expect(
    [{ jobs: [] }, { runsIn: 'local' }, { component: 'browser' }, { component: 'test.skip' }].map(wrongKey),
  ).toEqual(['jobs', 'runsIn', 'component', 'test']);
  const isValid = (entry) => configSchema.safeParse({ skips: [{ ...ENTRY, ...entry }] }).success;
  expect([{ runsIn: undefined }, { nowhere: 'It needs a printer' }].map(isValid)).toEqual([false, false]);
  const fine = [
    { reason: 'Needs Docker' },
    { reason: 'データベースがない' },
    { runsIn: undefined, nowhere: 'It needs a printer' },
  ];
  expect(fine.map(isValid)).toEqual([true, true, true]);
});

test('the report is read as other languages write it, and a bad line is refused', async ({ project }) => {
  const file = project.path('skips.jsonl');
  expect(await readSkipReport(file)).toEqual([]);
  fs.writeFileSync(file, '\uFEFF{"component":"gpu","reason":"none","test":null,"file":"a.go"}\r\n\r\n');
  const awkward = { ...SKIP, reason: 'two\nlines \u001b[31m' };
  appendSkips([awkward], file);
  expect(await readSkipReport(file)).toEqual([{ component: 'gpu', reason: 'none' }, awkward]);
  expect(markerLine(awkward)).toBe(`PAINTPROOF-SKIP db:postgres: two lines (${SKIP.test})`);
  fs.appendFileSync(file, '{"component":"db","rea');
  await expect(readSkipReport(file)).rejects.toThrow('Line 4 of the skip report is not a skip');
});

test('the table keeps hostile text as text', () => {
  const skips = accountFor([{ ...SKIP, reason: 'a | <img>\n\u001b[2J@all' }], [], {});
  expect(describeSkips(skips)).toMatch(/^1 skip, 1 not accounted for.*NO: not listed/s);
  expect(describeSkips(skips)).not.toContain('\u001b');
  expect(skipsMarkdown(skips)).toContain('| a \\| \\<img\\><br>\\@all | NO: not listed |');
});
