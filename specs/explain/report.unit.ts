import { stripVTControlCharacters } from 'node:util';
import { expect, test } from '@playwright/test';
import { checkSummary } from '../../scripts/cli/check-report.js';
import { describeCause } from '../../support/runs/describe-cause.js';
import { RunFolder } from '../../support/runs/folder.js';

const summaryOf = (shots) => stripVTControlCharacters(checkSummary({ shots, exitStatus: 1 }, new RunFolder('run')));
const shotsOf = (amount, fields) =>
  Array.from({ length: amount }, (_, at) => ({
    name: `p${at >> 1}@${at % 2 ? 768 : 375}`,
    outcome: 'changed',
    images: {},
    causes: [],
    ...fields(at),
  }));
const text = (group) => ({ kind: 'text', selector: 'p', before: 'old', after: group, group });

test('a big run has a short summary, which says how much it leaves out', () => {
  const summary = summaryOf(shotsOf(600, (at) => ({ causes: [text('shared'), text(`own${at}`)] })));
  expect(summary.split('\n').length).toBeLessThan(40);
  expect(summary).toContain('shots: p0@375 @768, p1@375 @768, ');
  expect(summary).toContain('and 292 more pages');
  expect(summary).toContain('and 592 more changed shots');
});

test('edits that explain shots only together get one command', () => {
  const summary = summaryOf(shotsOf(4, () => ({ causes: [text('a'), text('b')] })));
  expect(summary.match(/.*--group.*/g)).toEqual([
    'These edits together explain 4 shots: npx paintproof approve --group a --group b',
  ]);
});

test('shots that fail with one message are printed once, with their names', () => {
  const summary = summaryOf(shotsOf(3, (at) => ({ outcome: 'error', message: at < 2 ? 'No answer' : 'Blank' })));
  expect(summary).toContain('2 shots error\n  No answer\n  shots: p0@375 @768\n\np1@375 error\n  Blank');
});

test('long texts are cut to where they differ', () => {
  const [before, after] = ['cats', 'dogs'].map((word) => `${'Some words. '.repeat(20)}We sell ${word}.`);
  expect(describeCause({ ...text('a'), before, after })).toBe(
    'p  text "…words. We sell cats." -> "…words. We sell dogs."',
  );
});
