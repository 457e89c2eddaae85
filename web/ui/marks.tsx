import type { VNode } from 'preact';
import { count } from '../../support/host/wording.js';
import type { ListedOutcome, ListedShot, RunSummary } from '../server/api.js';
import { OUTCOME_LABELS } from './format.js';
import { Icon, type IconName } from './kit/icon.js';
import { Badge, type Tone } from './kit/text.js';

export const OUTCOME_TONES: Record<ListedOutcome, Tone> = {
  changed: 'warn',
  new: 'info',
  unstable: 'accent',
  error: 'bad',
  orphaned: 'plain',
  skipped: 'plain',
  same: 'good',
};

export interface Status {
  label: string;
  tone: Tone;
  icon: IconName;
}

export function statusOfShot({ outcome, standing }: ListedShot): Status {
  const isOrphan = outcome === 'orphaned';
  if (standing?.verdict === 'approved')
    return { label: isOrphan ? 'deleted' : 'approved', tone: 'good', icon: 'check' };
  if (standing?.verdict === 'rejected')
    return isOrphan
      ? { label: 'kept', tone: 'plain', icon: 'check' }
      : { label: 'rejected', tone: 'bad', icon: 'cross' };
  const icon = outcome === 'error' || outcome === 'unstable' ? 'alert' : 'dot';
  return { label: OUTCOME_LABELS[outcome], tone: OUTCOME_TONES[outcome], icon };
}

export function statusOfRun({ exitStatus }: RunSummary): Status {
  if (exitStatus === null) return { label: 'unfinished', tone: 'plain', icon: 'dot' };
  if (exitStatus === 0) return { label: 'passed', tone: 'good', icon: 'check' };
  return exitStatus === 1
    ? { label: 'failed', tone: 'bad', icon: 'cross' }
    : { label: 'could not run', tone: 'warn', icon: 'alert' };
}

export function Mark({ status: { label, tone, icon } }: { status: Status }): VNode {
  return (
    <span class="mark" data-tone={tone} role="img" aria-label={label}>
      <Icon name={icon} />
    </span>
  );
}

export function Counts({ run: { counts, failedEntries } }: { run: RunSummary }): VNode {
  const outcomes = (Object.keys(OUTCOME_LABELS) as ListedOutcome[]).filter((outcome) => counts[outcome]);
  return (
    <span class="badges">
      {failedEntries > 0 && <Badge tone="bad">{count(failedEntries, 'failed check')}</Badge>}
      {outcomes.map((outcome) => (
        <Badge key={outcome} tone={outcome === 'same' ? 'plain' : OUTCOME_TONES[outcome]}>
          {counts[outcome]?.toLocaleString('en-US')} {OUTCOME_LABELS[outcome]}
        </Badge>
      ))}
    </span>
  );
}
