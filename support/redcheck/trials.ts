import { Refusal } from '../host/errors.js';
import { Batch } from './batch.js';
import type { Inquiry } from './inquiry.js';
import type { Estimate, Progress } from './progress.js';
import { type Rig, runPlan } from './runner.js';

/** A batch may take this share of the time left, since its reds need another batch before they count. */
const SHARE_OF_TIME_LEFT = 1 / 3;

/** Runs batches until every inquiry has its finding, or the rig's signal stops it. */
export async function runTrials(
  inquiries: Inquiry[],
  rig: Rig,
  { estimate, endsAt, onProgress }: { estimate: Estimate; endsAt: number; onProgress(progress: Progress): void },
): Promise<void> {
  for (let open = unfinished(inquiries); open.length > 0 && !rig.signal.aborted; open = unfinished(open)) {
    const batch = new Batch(open, ((endsAt - Date.now()) * SHARE_OF_TIME_LEFT) / estimate.pace);
    onProgress(estimate.begin(batch, open));
    const { results, report } = await runPlan(rig, batch, (result) => onProgress(estimate.add(result)));
    // A runner that is stopping also reports tests that it never began.
    batch.settle(rig.signal.aborted ? results.filter(({ evidence }) => evidence) : results);
    const planned = Object.values(batch.tests).reduce((sum, { tasks }) => sum + tasks.filter(Boolean).length, 0);
    if (rig.signal.aborted || results.filter(({ status }) => status !== 'interrupted').length >= planned) continue;
    const setUp = report?.tests.find(({ isSetUp, outcome }) => isSetUp && outcome === 'failed');
    const cause = setUp ? `${setUp.name} failed.` : (report?.errors[0] ?? 'their titles may have changed.');
    throw new Refusal(`Some tests could not be run again: ${cause}`, 'redcheck needs specs that can run many times.');
  }
}

function unfinished(inquiries: Inquiry[]): Inquiry[] {
  return inquiries.filter((inquiry) => !inquiry.finding());
}
