import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Cause } from '../../../support/runs/record.js';
import type { History, ListedShot, RunView, ShotDetail } from '../../server/api.js';
import { useKeys, useLoaded } from '../hooks.js';
import { Split } from '../kit/layout.js';
import { Callout, Empty, Facts, Section } from '../kit/text.js';
import { runPath, source } from '../source.js';
import { type Side, Viewer } from '../viewer/viewer.js';
import { CauseText } from './cause.js';
import { detailKey, heldDetail, loadDetail } from './details.js';
import { HistoryStrip } from './history-strip.js';

const ORPHAN_NOTE = 'No shot of this run uses this golden. Delete it, or keep it if the page is missing by mistake.';

export function ShotView({ run, shot, history }: { run: RunView; shot: ListedShot; history?: History }): VNode {
  const key = detailKey(run.id, shot);
  const loaded = useLoaded(key, () => loadDetail(run.id, shot));
  const detail = heldDetail(key);
  const [[hovered, pinned], setPointing] = useState<[Cause?, Cause?]>([]);
  const causes = detail?.causes ?? [];
  const pointed = [hovered, pinned].find((cause) => cause && causes.includes(cause));
  useKeys({ c: () => setPointing([undefined, causes[(pinned ? causes.indexOf(pinned) : -1) + 1]]) });
  if (loaded.error)
    return <Empty icon="alert" tone="bad" title="This shot cannot be shown" text={loaded.error.message} />;

  const details = detail && (
    <>
      {detail.message && detail.outcome !== 'error' && <Callout tone="warn" text={detail.message} />}
      {detail.outcome === 'orphaned' && <Callout tone="plain" text={ORPHAN_NOTE} />}
      {causes.length > 0 && (
        <Section title={causes.length > 1 ? 'Causes' : 'Cause'}>
          {causes.map((cause) => (
            <button
              type="button"
              class="cause"
              aria-pressed={cause === pinned}
              onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setPointing([cause, pinned])}
              onPointerLeave={() => setPointing([undefined, pinned])}
              onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && setPointing([cause, pinned])}
              onBlur={() => setPointing([undefined, pinned])}
              onClick={() => setPointing([undefined, cause === pinned ? undefined : cause])}
            >
              <CauseText cause={cause} />
            </button>
          ))}
          {detail.consequences?.map((text) => (
            <p class="remark">{text}</p>
          ))}
        </Section>
      )}
      {detail.outcome !== 'orphaned' && (
        <Section title="Shot">
          <Facts facts={factsOf(detail)} />
        </Section>
      )}
      <HistoryStrip history={history} run={run.id} name={shot.name} />
    </>
  );
  return <Split details={details}>{detail && <Images run={run} detail={detail} pointed={pointed} />}</Split>;
}

function factsOf({ page, width, test, difference, tolerated }: ShotDetail): Record<string, string | undefined> {
  return {
    Page: page,
    Width: width ? `${width} px` : undefined,
    Test: test,
    'Pixels changed': difference?.pixels.toLocaleString('en-US'),
    'Largest step': difference && `${difference.largestStep} of 255`,
    Tolerated: tolerated,
  };
}

function Images({ run, detail, pointed }: { run: RunView; detail: ShotDetail; pointed?: Cause }): VNode {
  const { name, outcome, images, difference, message } = detail;
  const urlOf = (id: string): string => source.imageUrl(run.id, id);
  const [beforeLabel, afterLabel] = labelsOf(run, detail);
  const side = (id: string | undefined, label: string, which: 'before' | 'after'): Side | undefined =>
    id ? { url: urlOf(id), label, outlines: pointed?.boxes[which] } : undefined;
  const [before, after] = [side(images.expected, beforeLabel, 'before'), side(images.actual, afterLabel, 'after')];

  if (outcome === 'error') return <Empty icon="alert" tone="bad" title="This shot could not be taken" text={message} />;
  if (after)
    return (
      <Viewer before={before} after={after} diffUrl={images.diff && urlOf(images.diff)} regions={difference?.regions} />
    );
  if (before) return <Viewer after={before} />;
  if (outcome !== 'same') return <Empty icon="image" title="This shot has no image" />;
  if (!source.isLive || run.against) return <Empty icon="check" tone="good" title="Unchanged" />;
  return (
    <Viewer
      after={{
        url: `api/${runPath(run.id)}/golden?${new URLSearchParams({ name })}`,
        label: 'The golden as it is now',
      }}
    />
  );
}

function labelsOf({ against }: RunView, { outcome, redrawn }: ShotDetail): [string, string] {
  if (outcome === 'unstable') return ['First capture', 'Second capture'];
  if (against) return [against.rev, 'This run'];
  return [redrawn ? `Golden, redrawn from ${redrawn.commit.slice(0, 7)}` : 'Golden', 'This run'];
}
