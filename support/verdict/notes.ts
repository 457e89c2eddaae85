import { describeBaseline } from '../baseline/describe.js';
import { count } from '../host/text.js';
import { describeOrphans, describeOtherRenderers } from '../runs/describe.js';
import type { RunFolder } from '../runs/folder.js';
import type { RunRecord } from '../runs/record.js';
import { readWalks } from '../walk/record.js';
import { walkText } from '../walk/table.js';
import type { TestReport } from './report.js';

/** What a run of specs has to say of its goldens and walks, beyond each test's own failure. */
export async function describeRun(record: RunRecord, run: RunFolder, status: TestReport['status']): Promise<string[]> {
  const clashes = status === 'passed' ? record.shots.filter(({ outcome }) => outcome === 'error') : [];
  const skipped = record.shots.filter(({ outcome }) => outcome === 'skipped');
  return [
    ...(await describeCutWalks(record, run)),
    ...clashes.map(({ name, message }) => `${name}: ${message}`),
    describeOtherRenderers(record),
    describeOrphans(record.orphans),
    skipped.length > 0 ? `${count(skipped.length, 'golden')}: ${skipped[0]?.message}` : undefined,
    describeBaseline(record),
  ].filter((note) => note !== undefined);
}

/** A worker that is killed cannot print its walk's step table, so it is printed from what was kept. */
async function describeCutWalks({ command }: RunRecord, run: RunFolder): Promise<string[]> {
  return command === 'test' ? (await readWalks(run)).filter(({ finished }) => !finished).map(walkText) : [];
}
