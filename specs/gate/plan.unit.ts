import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parseSettings } from '../../support/config/load.js';
import { configSchema } from '../../support/config/schema.js';
import { reachedLanes } from '../../support/gate/changed.js';
import { jobsOf, orderLanes, selectLanes, withNeeds } from '../../support/gate/plan.js';
import { runsAlone, schedule } from '../../support/gate/schedule.js';

const lanesOf = (lanes) => orderLanes(parseSettings(configSchema, { lanes }, 'The config').lanes);
const namesOf = (lanes) => lanes.map(({ name }) => name);

/** A lane needs only later ones, so there is no circle and the order has work to do. */
const anyLanes = fc
  .array(
    fc.record({
      needs: fc.uniqueArray(fc.nat(7), { maxLength: 2 }),
      slow: fc.boolean(),
      group: fc.constantFrom(undefined, 'g', 'l1'),
      regenerates: fc.constantFrom(undefined, undefined, ['out']),
    }),
    { minLength: 1, maxLength: 8 },
  )
  .map((list) => {
    const later = (needs, at) => needs.filter((need) => need > at && need < list.length).map((need) => `l${need}`);
    const lane = ({ needs, slow, ...rest }, at) => ({
      ...rest,
      run: 'x',
      needs: later(needs, at),
      slow: slow && at > 0,
    });
    return lanesOf(Object.fromEntries(list.map((entry, at) => [`l${at}`, lane(entry, at)])));
  });

test("the jobs' options together select exactly the gate", () => {
  const property = fc.property(anyLanes, (lanes) => {
    const gate = withNeeds(lanes, selectLanes(lanes, {}));
    const jobs = jobsOf(gate);
    const run = jobs.flatMap((job) => withNeeds(lanes, selectLanes(lanes, { lane: job.lanes })));
    expect(new Set(namesOf(run))).toEqual(new Set(namesOf(gate)));
    expect(jobs.flatMap((job) => job.lanes).sort()).toEqual(namesOf(gate).sort());
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
});

test('the schedule keeps to needs, to its limit, and to lanes that run alone', async () => {
  const property = fc.asyncProperty(
    anyLanes,
    fc.integer({ min: 1, max: 3 }),
    fc.scheduler(),
    async (lanes, limit, clock) => {
      const running = new Set();
      const run = async (lane, needed) => {
        running.add(lane);
        expect(needed).toEqual(lane.needs);
        expect(running.size).toBeLessThanOrEqual([...running].some(runsAlone) ? 1 : limit);
        await clock.schedule(Promise.resolve());
        running.delete(lane);
        return lane.name;
      };
      expect(await clock.waitFor(schedule(lanes, limit, run))).toEqual(namesOf(lanes));
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 40 });
});

test('a config that cannot work is refused with its cause', () => {
  const run = 'x';
  const cases = [
    [{ a: { run, needs: ['b'] }, b: { run, needs: ['a'] } }, 'a needs b needs a'],
    [{ a: { run, needs: ['constructor'] } }, 'Lane a needs "constructor", which is no lane'],
    [{ '../a': { run } }, 'start with a letter'],
    [{ a: {} }, 'exactly one of run and identical'],
    [{ a: { run: ' ' } }, 'lanes.a.run'],
    [{ a: { run: './build.sh', optional: true } }, 'name what may be missing'],
    [{ a: { run, regenerates: ['../out'] } }, 'inside the project'],
    [{ a: { run, regenerates: ['out'], exempt: { 'out/a': ' ' } } }, 'say why'],
    [{ a: { identical: [['a', '/etc/b']] } }, 'inside the project'],
    [{ a: { identical: [['a', './a']] } }, 'different files'],
    [{ a: { run, timeout: 2 ** 32 } }, 'lanes.a.timeout'],
  ];
  for (const [lanes, message] of cases) expect(() => lanesOf(lanes)).toThrow(message);
});

test('a diff narrows a lane only when nothing but its specs changed', () => {
  const lanes = lanesOf({
    build: { run: 'make', inputs: ['src/**', '!src/**/*.md', '../lib'] },
    browser: { run: 'paintproof test', inputs: ['specs', 'public'], needs: ['build'] },
    py: { run: 'pytest', inputs: ['api'], changed: { files: ['tests/test_*.py'], run: 'pytest {files}' } },
    figures: { run: 'draw', inputs: ['./app/(shop)/[id]/'], regenerates: ['figures/**'] },
  });
  const runs = (files, deleted = []) => reachedLanes(lanes, { base: 'abc', files, deleted }).map(({ run }) => run);
  expect(runs(['src/notes/a.md', 'README.md'])).toEqual([]);
  expect(runs(['specs/a.spec.ts'])).toEqual(['paintproof test --only-changed=abc']);
  expect(runs(['specs/a.spec.ts', 'public/.site.css'])).toEqual(['paintproof test']);
  expect(runs(['specs/a.spec.ts', '../lib/a.c'])).toEqual(['make', 'paintproof test']);
  expect(runs(['specs/a.spec.ts'], ['specs/a.spec.ts'])).toEqual(['paintproof test']);
  expect(runs(['tests/test_$& a.py', 'figures/a.svg'])).toEqual(["pytest 'tests/test_$& a.py'", 'draw']);
  expect(runs(['app/(shop)/[id]/page.tsx'])).toEqual(['draw']);
  for (const file of ['paintproof.config.ts', '../yarn.lock']) expect(runs([file])).toHaveLength(4);
});
