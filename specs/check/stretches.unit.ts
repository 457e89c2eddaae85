import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { inStretches } from '../../support/check/stretches.js';

test('each item is done once, by no more workers than allowed', async () => {
  const costs = fc.array(fc.integer({ min: 0, max: 6 }), { maxLength: 40 });
  const property = fc.asyncProperty(costs, fc.integer({ min: 1, max: 8 }), async (turns, workers) => {
    const done = [];
    let [busy, busiest] = [0, 0];
    await inStretches([...turns.keys()], workers, async (item) => {
      busiest = Math.max(busiest, ++busy);
      for (let turn = 0; turn <= turns[item]; turn++) await nextTurn();
      busy--;
      done.push(item);
    });
    expect(done.toSorted((a, b) => a - b)).toEqual([...turns.keys()]);
    expect(busiest).toBe(Math.min(workers, turns.length));
  });
  await fc.assert(property, { seed: 11 });
});

test('workers start far apart, and one that is done relieves one that is held up', async () => {
  const started = [];
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await inStretches([...'abcdefgh'], 2, async (item) => {
    started.push(item);
    if (item === 'a') await held;
    if (item === 'd') release();
  });
  expect(started.join('')).toBe('aefghcdb');
});
