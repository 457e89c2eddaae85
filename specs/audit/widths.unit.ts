import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { breakpointsIn } from '../../support/audit/breakpoints.js';
import { planWidths } from '../../support/audit/plan.js';
import { Sweep } from '../../support/audit/sweep.js';

test('a breakpoint is the first width of a new layout', () => {
  const cases = {
    '(min-width: 768px)': [768],
    'screen and (max-width: 767.98px)': [768],
    '(min-width: 40.0625em) and (max-width: 64em)': [641, 1025],
    '(max-device-width: 480px)': [481],
    '(width: 500px)': [500, 501],
    '(400px < width <= 700px)': [701, 401],
    '(700px > width)': [700],
    '(width >= calc(48rem))': [768],
    '(orientation: portrait)': [721],
    '(min-height: 500px) and (min-resolution: 2dppx)': [],
  };
  for (const [query, expected] of Object.entries(cases)) expect(breakpointsIn(query, 720), query).toEqual(expected);
});

test('close breakpoints make one sliver, and the ends of the range make none', () => {
  expect(planWidths([320, 1400], [321, 767, 768, 769, 992, 1200, 1204, 1401]).slivers).toEqual([
    [767, 768],
    [1200, 1203],
  ]);
});

test('a fault that touches a breakpoint gets its exact range, with no width drawn twice', async () => {
  const width = fc.integer({ min: 321, max: 1400 });
  const property = fc.asyncProperty(fc.array(width, { maxLength: 8 }), width, width, async (others, start, end) => {
    const range = end < start ? [end, start - 1] : [start, end];
    const drawn = [];
    const breakpoints = [...new Set([...others, start])].sort((a, b) => a - b);
    const sweep = new Sweep(planWidths([320, 1400], breakpoints), async (at) => {
      drawn.push(at);
      const isFaulty = at >= range[0] && at <= range[1];
      return {
        leads: isFaulty ? [{ key: 'k', part: 'p', rule: 'spill', doubt: 'none', depth: 9, places: [] }] : [],
        brokenRows: {},
      };
    });
    await sweep.run();
    const [stretch, ...more] = sweep.stretches({});
    expect([await sweep.rangeOf([stretch]), more]).toEqual([range, []]);
    expect(new Set(drawn).size).toBe(drawn.length);
    expect(drawn.length).toBeLessThan(60);
  });
  await fc.assert(property, { seed: 9, numRuns: 200 });
});
