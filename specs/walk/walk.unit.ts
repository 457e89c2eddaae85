import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { areaOf, encloses, inflate, intersection } from '../../support/image/geometry.js';
import { placeCard } from '../../support/page/guide/placement.js';
import { mannerOf, walkEnvironment } from '../../support/walk/mode.js';
import { plansOf } from '../../support/walk/plan.js';
import { walkId } from '../../support/walk/record.js';
import { refuseUnknown } from '../../support/walk/request.js';
import { walkMarkdown, walkText } from '../../support/walk/table.js';

const whole = (min, max) => fc.integer({ min, max });

test('the card stays in the viewport, and covers no hole when there is room for it', () => {
  const viewport = { x: 0, y: 0, width: 1280, height: 720 };
  const hole = fc.record({ x: whole(0, 1270), y: whole(0, 710), width: whole(1, 1200), height: whole(1, 700) });
  const room = fc.record({ x: whole(12, 880), y: whole(12, 400), width: whole(200, 380), height: whole(60, 300) });
  fc.assert(
    fc.property(room, fc.array(hole, { maxLength: 8 }), (free, all) => {
      const holes = all.filter((one) => areaOf(intersection(one, inflate(free, 14))) === 0);
      const placed = placeCard(free, holes, viewport);
      expect(placed.isClear && encloses(viewport, placed)).toBe(true);
      expect(holes.filter((one) => areaOf(intersection(one, placed)) > 0)).toEqual([]);
    }),
    { seed: 6, numRuns: 300 },
  );
  expect(placeCard({ width: 300, height: 100 }, [viewport], viewport).isClear).toBe(false);
});

test('the mode follows HEADED, STEP_BY_STEP, CI and the display', () => {
  const under = (env) => {
    const given = { ...env, ...walkEnvironment(env) };
    return Object.values(mannerOf(given.HEADED === '1', given)).join(' ');
  };
  const DISPLAY = ':1';
  expect(under({ DISPLAY })).toBe('guided 1000');
  expect(under({ DISPLAY, STEP_BY_STEP: '0', SLOWMO: '250' })).toBe('demo 250');
  expect(under({ DISPLAY, CI: 'true', HEADED: '1', SLOWMO: '0' })).toBe('guided 0');
  expect(under({ DISPLAY, HEADED: '0', SLOWMO: '250' })).toBe('straight 0');
  expect(under({ DISPLAY, CI: 'true' })).toBe('straight 0');
  expect(under({})).toBe(process.platform === 'linux' ? 'straight 0' : 'guided 1000');
  expect(() => under({ SLOWMO: 'slow' })).toThrow('SLOWMO is "slow"');
});

const noop = () => {};
for (const [steps, reason] of [
  [[], 'expected a step'],
  [[{ title: 'a' }], 'checks nothing'],
  [[{ title: 'a', check: noop, untill: noop }], 'untill'],
  [[{ title: 'a', target: noop, act: noop }], 'acts with no `until`'],
  [[{ title: 'a', act: noop, until: noop }], 'acts with no `target`'],
  [[{ title: 'a', until: { url: '/' } }], '{ response }'],
  [[{ title: 'a', check: noop, broken: true }], 'the reason why it is broken'],
  [[{ title: 'a', check: noop, needs: ['a'] }], 'needs "a", which is no earlier step'],
]) {
  test(`a faulty walk is refused: ${reason}`, () => {
    expect(() => plansOf('saving', { steps })).toThrow(reason);
  });
}

test('an unknown walk or subject lists the valid ones', () => {
  const listed = [
    { name: 'saving', subject: 'small', isOnRequest: false },
    { name: 'saving', subject: 'large', isOnRequest: true },
    { name: 'plain', isOnRequest: false },
  ];
  const asking =
    (request, among = listed) =>
    () =>
      refuseUnknown(among, request);
  expect(asking({ name: 'savng' })).toThrow('The walks are:\n  saving: small, large (on request)\n  plain');
  expect(asking({ name: 'saving', subjects: ['small', 'huge'] })).toThrow(/no subject "huge"[\s\S]*small, large/);
  expect(asking({ name: 'plain', subjects: ['small'] })).toThrow('there are none');
  expect(asking({}, [listed[1]])).toThrow('on request only');
  expect(asking({ subjects: ['large'] })).not.toThrow();
});

test("users' words stay text in the tables and in file names", () => {
  const steps = [{ step: 'a | <b>', status: 'failed', detail: '\u001b[2Jone\ntwo', error: '```\n<img>' }];
  const record = { walk: '../Öl', subject: 'small', ok: false, steps };
  expect(walkMarkdown(record)).toContain('| a \\| \\<b\\> | small | failed | | one<br>two |');
  expect(walkMarkdown(record)).toContain('\n    ```\n    <img>');
  expect(walkText(record)).not.toContain('\u001b');
  const ids = ['../Öl', 'öl', '保存', '読込', 'x'.repeat(500)].map((name) => walkId([name], ''));
  expect(new Set(ids).size).toBe(5);
  for (const id of ids) expect(id).toMatch(/^[a-z\d-]{1,70}$/);
});
