import type { VNode } from 'preact';
import type { Verdict } from '../../server/api.js';
import type { Item } from './listing.js';

export function Progress({ items }: { items: Item[] }): VNode | null {
  const amount = (verdict: Verdict): number => items.filter(({ shot }) => shot?.standing?.verdict === verdict).length;
  const [approved, rejected, pending] = [amount('approved'), amount('rejected'), amount('pending')];
  if (approved + rejected + pending === 0) return null;
  return (
    <div class="progress">
      <p>
        <b>{`${approved + rejected} of ${approved + rejected + pending} reviewed`}</b>
        {rejected > 0 && <span>{rejected} rejected</span>}
      </p>
      <div class="progress-bar" aria-hidden="true">
        <span data-tone="good" style={{ flexGrow: approved }} />
        <span data-tone="bad" style={{ flexGrow: rejected }} />
        <span style={{ flexGrow: pending }} />
      </div>
    </div>
  );
}
