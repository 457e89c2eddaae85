import { describeBaseline } from '../baseline/describe.js';
import { count } from '../host/text.js';
import { describeOrphans, describeOtherRenderers } from '../runs/describe.js';
import type { RunRecord } from '../runs/record.js';
import type { TestReport } from './report.js';

/** What a run of specs has to say of its goldens, beyond each test's own failure. */
export function describeGoldens(record: RunRecord, status: TestReport['status']): string[] {
  const clashes = status === 'passed' ? record.shots.filter(({ outcome }) => outcome === 'error') : [];
  const skipped = record.shots.filter(({ outcome }) => outcome === 'skipped');
  return [
    ...clashes.map(({ name, message }) => `${name}: ${message}`),
    describeOtherRenderers(record),
    describeOrphans(record.orphans),
    skipped.length > 0 ? `${count(skipped.length, 'golden')}: ${skipped[0]?.message}` : undefined,
    describeBaseline(record),
  ].filter((note) => note !== undefined);
}
