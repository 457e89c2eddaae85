import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Batch } from '../../support/redcheck/batch.js';
import { Inquiry } from '../../support/redcheck/inquiry.js';
import { lockNamer } from '../../support/redcheck/locks.js';
import { unitsOf } from '../../support/redcheck/units.js';

const result = (key, status, evidence = {}, round = 0) => ({
  key,
  name: key,
  round,
  status,
  ms: 100,
  evidence: evidence && { contents: [], looks: {}, film: [], ...evidence },
});

function inquire(rulesOfTests) {
  const units = unitsOf(rulesOfTests.map((rules, at) => result(`test ${at}`, 'passed', { shown: rules })));
  return [...new Set(rulesOfTests.flat())].map((rule) => new Inquiry({ id: rule, rule }, units));
}

/** Plays batches as Playwright would. `answer` gives a test's status and evidence with a rule off. */
function play(inquiries, answer, finding = 'same') {
  const runs = [];
  for (let starts = 0; inquiries.some((one) => !one.finding()); starts++) {
    expect(starts).toBeLessThan(50);
    const batch = new Batch(
      inquiries.filter((one) => !one.finding()),
      Infinity,
    );
    const slots = Object.entries(batch.tests).flatMap(([key, { tasks }]) =>
      tasks.flatMap((task, round) => (task ? [{ key, task, round }] : [])),
    );
    const red = new Set();
    const results = slots
      .sort((a, b) => a.round - b.round)
      .map(({ key, task: { kind, mutation, mutations = [] }, round }) => {
        if (kind === 'try' && red.has(mutation.id)) return result(key, 'skipped', null, round);
        if (!mutation)
          return result(
            key,
            'passed',
            { looks: Object.fromEntries(mutations.map(({ id }) => [id, { found: finding, why: 'it moves' }])) },
            round,
          );
        runs.push([mutation.id, key]);
        const [status, evidence = { off: 'held' }] = answer(key, mutation.id);
        if (status !== 'passed') red.add(mutation.id);
        return result(key, status, evidence, round);
      });
    batch.settle(results);
  }
  return { findings: inquiries.map((one) => one.finding()), runs };
}

test('a rule is caught if a test that uses it fails, and cleared only once each has passed', () => {
  const rules = fc.subarray(Array.from({ length: 40 }, (_, at) => `r${at}`));
  fc.assert(
    fc.property(fc.array(fc.tuple(rules, rules), { minLength: 1, maxLength: 4 }), (tests) => {
      const catches = (key, rule) => tests[key.slice(5)].every((list) => list.includes(rule));
      const inquiries = inquire(tests.map(([used]) => used));
      const { findings, runs } = play(inquiries, (key, rule) => [catches(key, rule) ? 'refuted' : 'passed']);
      const actual = inquiries.map(({ mutation: { id } }, at) => {
        const ran = runs.filter(([rule]) => rule === id).map(([, key]) => key);
        const { outcome, test: by } = findings[at];
        return outcome === 'caught' ? [outcome, ran.filter((key) => catches(key, id))] : [outcome, ran.sort(), by];
      });
      const expected = inquiries.map(({ mutation: { id } }, at) => {
        const users = tests.flatMap(([used], index) => (used.includes(id) ? [`test ${index}`] : []));
        const by = findings[at].test;
        return users.some((key) => catches(key, id)) ? ['caught', [by, by]] : ['no effect', users, undefined];
      });
      expect(actual).toEqual(expected);
    }),
    { seed: 10, numRuns: 40 },
  );
});

for (const [what, answer, finding, message] of [
  ['a red while the rule was not off', ['refuted', {}], 'same', /was not off at the time/],
  ['a red in a page that crashed', ['refuted', { off: 'held', hasCrashed: true }], 'same', /crashed/],
  ['a pass in which the rule was never off', ['passed', {}], 'same', /never off/],
  ['a pass in which the page put the rule back', ['passed', { off: 'lost' }], 'same', /could not be kept off/],
  ['a test that did not run', ['skipped', null], 'same', /did not run/],
  ['a page that never rests', ['passed'], 'doubt', /could not be compared: it moves/],
]) {
  test(`${what} proves nothing`, () => {
    expect(play(inquire([['a']]), () => answer, finding).findings).toEqual([
      { outcome: 'inconclusive', message: expect.stringMatching(message) },
    ]);
  });
}

test('a batch that is short of time takes whole rules, and an interruption leaves them open', () => {
  const inquiries = inquire([
    ['a', 'b'],
    ['a', 'b'],
  ]);
  const batch = new Batch(inquiries, 250);
  expect(inquiries.map((one) => batch.leavesOut(one))).toEqual([false, true]);
  batch.settle([result('test 0', 'passed', { off: 'held' }), result('test 1', 'interrupted', { off: 'held' })]);
  expect(inquiries[0].needs().try.map(({ tests }) => tests[0].key)).toEqual(['test 1']);
});

test('a test with a golden tries a rule before the others do, and every look comes last', () => {
  const surveyed = (key, shown, comparesGolden) => ({ ...result(key, 'passed', { shown }), comparesGolden });
  const units = unitsOf([
    surveyed('busy', ['a', 'b', 'c'], true),
    surveyed('golden', ['a'], true),
    surveyed('plain', ['a'], false),
  ]);
  const { tests } = new Batch(
    ['a', 'b', 'c'].map((rule) => new Inquiry({ id: rule, rule }, units)),
    Infinity,
  );
  expect(Object.values(tests).map(({ tasks }) => tasks.map((task) => task?.kind ?? '-').join(' '))).toEqual([
    'try try try look',
    'try - - look',
    '- - try look',
  ]);
});

test('a green look spares a control only if it came after the red', () => {
  const controlsAfter = (order) => {
    const [inquiry] = inquire([['a']]);
    const runs = { red: result('test 0', 'refuted', { off: 'held' }), look: result('test 0', 'passed', {}, 1) };
    new Batch([inquiry], Infinity).settle(order.map((name) => runs[name]));
    return new Batch([inquiry], Infinity).tests['test 0'].tasks.map(({ kind }) => kind);
  };
  expect(controlsAfter(['red', 'look'])).toEqual(['confirm']);
  expect(controlsAfter(['look', 'red'])).toEqual(['confirm', 'control']);
});

test('a test never runs beside itself, and only the last rounds are shared between workers', () => {
  const planned = { tasks: Array(4).fill({ kind: 'control' }), usualMs: 100 };
  const locksOf = lockNamer({ a: planned, b: planned }, 3);
  const clash = (one, other) => locksOf(...one).some((lock) => locksOf(...other).includes(lock));
  expect([0, 1, 2, 3].map((round) => clash(['a', round], ['b', round]))).toEqual([true, true, false, false]);
  expect([clash(['a', 0], ['a', 3]), clash(['a', 0], ['b', 1])]).toEqual([true, false]);
});
