import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../support/host/wording.js';
import type { RunView } from '../../server/api.js';
import { Button, KeyHint } from '../kit/button.js';
import { Flow } from '../kit/layout.js';
import { Badge, Callout, Empty } from '../kit/text.js';
import { Counts, statusOfRun } from '../marks.js';
import { RunFacts, titleOfRun } from '../run-facts.js';
import { source } from '../source.js';
import type { Batch } from './batch-dialog.js';
import { type Item, pendingShots, type Shelf } from './listing.js';
import { ShelfCard } from './shelf-card.js';

const CARDS = 12;

interface OverviewProps {
  run: RunView;
  all: Item[];
  shelves: Shelf[];
  onStart(): void;
  onBatch(batch: Batch): void;
}

export function Overview({ run, all, shelves, onStart, onBatch }: OverviewProps): VNode {
  const [cards, setCards] = useState(CARDS);
  const status = statusOfRun(run);
  const listed = shelves.flatMap(({ items }) => items);
  const candidates = pendingShots(listed).filter(({ outcome }) => outcome !== 'orphaned');
  const approveAll = (): void =>
    onBatch({ title: 'Every listed shot that is still to review', verdict: 'approved', shots: candidates });
  return (
    <Flow label="The whole run">
      <div class="page-head">
        <h1>
          {titleOfRun(run)} <Badge tone={status.tone}>{status.label}</Badge>
        </h1>
        <RunFacts run={run} />
        <div class="page-head-row">
          <Counts run={run} />
          <div class="actions">
            {source.isLive && candidates.length > 0 && (
              <Button label={`Approve all ${candidates.length}`} onClick={approveAll} />
            )}
            {listed.length > 0 && (
              <Button label="Start reviewing" tone="primary" shortcut="j" onClick={onStart}>
                <KeyHint name="j" />
              </Button>
            )}
          </div>
        </div>
      </div>
      {run.error && <Callout tone="bad" text={run.error} />}
      {run.notices.map((text) => (
        <Callout key={text} tone="warn" text={text} />
      ))}
      <Conclusion run={run} all={all} />
      {shelves.slice(0, cards).map((shelf) => (
        <ShelfCard key={shelf.id} shelf={shelf} onBatch={onBatch} />
      ))}
      {shelves.length > cards && <Button label="Show more groups" onClick={() => setCards(cards + CARDS)} />}
    </Flow>
  );
}

/** It is green only when no shot or entry is left that would fail the next run. */
function Conclusion({ run, all }: Pick<OverviewProps, 'run' | 'all'>): VNode | null {
  if (all.every(({ shot }) => shot?.outcome === 'same')) {
    const text = all.length > 0 ? `No change in ${count(all.length, 'shot')}.` : 'This run took no shots.';
    if (run.exitStatus === 0) return <Empty icon="check" tone="good" title="Nothing to review" text={text} />;
    if (run.error || run.exitStatus === null) return null;
    return (
      <Empty
        icon="alert"
        tone="warn"
        title="No image shows why it failed"
        text={`${text}\nSee the command's own output.`}
      />
    );
  }
  if (!all.some(({ shot }) => shot?.standing) || pendingShots(all).length > 0) return null;
  const failing = all.filter(({ shot, entry }) => {
    if (!shot) return entry.failed;
    const isRejected = shot.standing?.verdict === 'rejected' && shot.outcome !== 'orphaned';
    return isRejected || shot.outcome === 'error' || shot.outcome === 'unstable';
  });
  return failing.length > 0 ? (
    <Callout tone="warn" text={`Everything is reviewed. ${count(failing.length, 'result')} will fail until mended.`} />
  ) : (
    <Callout tone="good" text="Everything is reviewed. Commit `goldens/` to keep the approvals." />
  );
}
