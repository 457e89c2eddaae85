import type { VNode } from 'preact';
import { duration } from '../../support/host/wording.js';
import type { RunSummary } from '../server/api.js';
import { dateOf } from './format.js';
import { Icon } from './kit/icon.js';
import { Badge } from './kit/text.js';

export function titleOfRun({ commit, command }: RunSummary): string {
  return commit?.subject || `paintproof ${command}`;
}

export function RunFacts({ run }: { run: RunSummary }): VNode {
  const { commit, command, shard, against, startedAt, durationMs, renderer, isImported } = run;
  return (
    <span class="run-facts">
      {isImported && <Badge tone="accent">imported</Badge>}
      <code>{[command, shard && `${shard.index}/${shard.total}`].filter(Boolean).join(' ')}</code>
      {commit && (
        <span>
          <Icon name="commit" /> <code>{commit.id.slice(0, 7)}</code> {commit.branch}
        </span>
      )}
      {against && <span>{`against ${against.rev} (${against.commit.slice(0, 7)})`}</span>}
      <time dateTime={startedAt}>{dateOf(startedAt)}</time>
      {durationMs !== undefined && <span>{duration(durationMs)}</span>}
      {renderer && <span>{renderer}</span>}
    </span>
  );
}
