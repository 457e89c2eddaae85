import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../support/host/wording.js';
import { Button } from '../kit/button.js';
import { hrefOf } from '../route.js';
import { source } from '../source.js';
import { actionsOn } from './actions.js';
import type { Batch } from './batch-dialog.js';
import { CauseText } from './cause.js';
import { type Item, pendingShots, type Shelf } from './listing.js';
import { Thumbnail } from './thumbnail.js';

const PREVIEWED = 4;
const PAGE = 48;

interface ShelfCardProps {
  shelf: Shelf;
  /** It has the screen to itself. */
  isOpen?: boolean;
  onBatch(batch: Batch): void;
}

export function ShelfCard({ shelf, isOpen, onBatch }: ShelfCardProps): VNode {
  const { id, title, group, items } = shelf;
  const [shown, setShown] = useState(isOpen ? PAGE : PREVIEWED);
  const pending = source.isLive ? pendingShots(items) : [];
  const ask = (verdict: Batch['verdict']) => () => onBatch({ title, verdict, shots: pending });
  const { approved, rejected } = actionsOn(pending);
  const Heading = isOpen ? 'h1' : 'h2';
  const href = hrefOf({ run: items[0]?.route.run, group: id });
  const hasImages = items.some(({ shot }) => shot?.image);
  return (
    <article class="card shelf-card" aria-label={title}>
      <div class="shelf-card-head">
        <Heading>{isOpen ? title : <a href={href}>{title}</a>}</Heading>
        <span class="amount">{group ? count(items.length, 'shot') : items.length}</span>
        {pending.length > 0 && (
          <div class="actions">
            <Button {...rejected} label={`${rejected.label} ${pending.length}`} onClick={ask('rejected')} />
            <Button {...approved} label={`${approved.label} ${pending.length}`} onClick={ask('approved')} />
          </div>
        )}
      </div>
      {group?.causes.slice(0, isOpen ? undefined : PREVIEWED).map((cause) => (
        <CauseText key={cause.group} cause={cause} />
      ))}
      <ul class={hasImages ? 'thumbnails' : 'lines'}>
        {items.slice(0, shown).map((item) => (
          <li key={item.key}>
            {hasImages && item.shot ? <Thumbnail shot={item.shot} route={item.route} /> : <Line item={item} />}
          </li>
        ))}
      </ul>
      {items.length > shown &&
        (isOpen ? (
          <Button label={`Show ${Math.min(PAGE, items.length - shown)} more`} onClick={() => setShown(shown + PAGE)} />
        ) : (
          <a class="more" href={href}>{`See all ${items.length}`}</a>
        ))}
    </article>
  );
}

function Line({ item: { shot, entry, route } }: { item: Item }): VNode {
  return (
    <a href={hrefOf(route)}>
      <b>{shot ? shot.name : entry.name}</b>
      <span>{shot ? shot.message : entry.summary}</span>
    </a>
  );
}
