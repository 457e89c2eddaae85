import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { groupShots } from '../../web/server/groups.js';
import { isFlaky } from '../../web/server/history.js';
import { markdownSummary } from '../../web/server/summary.js';
import { closeUp, confined, isInView, opening, zoomed } from '../../web/ui/viewer/camera.js';

const SEEDED = { seed: 5, numRuns: 200 };
const between = (min, max) => fc.integer({ min, max });
const frames = fc.record({
  image: fc.record({ width: between(100, 4000), height: between(100, 30_000) }),
  pane: fc.record({ width: between(150, 2000), height: between(200, 1200) }),
});

test('opening a shot and jumping to a region both show the region', () => {
  fc.assert(
    fc.property(frames, between(0, 99), between(0, 99), between(1, 3000), (frame, across, down, size) => {
      const [x, y] = [Math.floor((frame.image.width * across) / 100), Math.floor((frame.image.height * down) / 100)];
      const box = {
        x,
        y,
        width: Math.min(size, frame.image.width - x),
        height: Math.min(size, frame.image.height - y),
      };
      const cameras = [opening(frame, box), closeUp(box, frame)];
      expect(cameras.map((camera) => isInView(box, confined(camera, frame), frame))).toEqual([true, true]);
    }),
    SEEDED,
  );
});

test('zooming keeps the pixel under the pointer', () => {
  fc.assert(
    fc.property(frames, between(1, 200), between(0, 150), (frame, zoom, at) => {
      const after = zoomed({ x: 40, y: 70, zoom: 0.5 }, zoom, { x: at, y: at }, frame);
      expect(after.x + at / after.zoom).toBeCloseTo(40 + at / 0.5);
      expect(after.y + at / after.zoom).toBeCloseTo(70 + at / 0.5);
    }),
    SEEDED,
  );
});

const cause = (group, more = {}) => ({
  kind: group === '?' ? 'unexplained' : 'style',
  group,
  pixels: 1,
  boxes: {},
  ...more,
});
const changed = (name, causes) => ({ listed: { name, outcome: 'changed' }, causes });

test('a group holds no shot with an edit that it does not name', () => {
  const edits = { a1: 'a', a2: 'aa', ab: 'ab', ba: 'ba', partly: 'a?', canvas: '?', bare: '' };
  const shots = Object.entries(edits).map(([name, groups]) =>
    changed(
      name,
      [...groups].map((group) => cause(group)),
    ),
  );
  const others = ['same', 'orphaned', 'error', 'unstable', 'new'].map((outcome) => ({
    listed: { name: outcome, outcome },
    causes: [],
  }));
  const names = groupShots([...others, ...shots]).map((group) => group.shots.map(({ name }) => name).join(' '));
  expect(names).toEqual(['a1 a2', 'ab ba', 'partly', 'canvas bare', 'new', 'unstable', 'error', 'orphaned', 'same']);
});

test('a shot is flaky once it was unstable, or has come back twice', () => {
  const runs = [
    'same changed same',
    'new same error same',
    'same changed same error same',
    'unstable same',
    'changed changed',
  ];
  expect(runs.map((outcomes) => isFlaky(outcomes.split(' ')))).toEqual([false, false, true, true, false]);
});

const summaryOf = (shots) =>
  markdownSummary({ command: 'check', exitStatus: 1, counts: {}, groups: groupShots(shots), entryLists: [] });

test("a page's text stays in its code span and its cell of the summary", () => {
  const summary = summaryOf([
    changed('a|b', [cause('g', { kind: 'text', before: '` @team <img>\n# Hi', after: 'x\\|y' })]),
  ]);
  expect(summary).toContain('| text `` ` @team <img> # Hi `` → `x\\|y` | `a\\|b` |');
});

test('the summary of a huge run fits a comment', () => {
  const long = 'x'.repeat(500);
  const wordy = { selector: long, property: long, before: long, after: long, source: long };
  const shots = Array.from({ length: 2000 }, (_, at) =>
    changed(
      long,
      [...'abcd'].map((edit) => cause(edit + (at % 100), wordy)),
    ),
  );
  expect(summaryOf(shots).length).toBeLessThan(65_536);
});
