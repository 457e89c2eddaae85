import type { VNode } from 'preact';
import type { History, RunView, Verdict } from '../../server/api.js';
import { ENTRY_VIEWS } from '../entries/registry.js';
import { Button } from '../kit/button.js';
import { Icon } from '../kit/icon.js';
import { Badge } from '../kit/text.js';
import { statusOfShot } from '../marks.js';
import { hrefOf } from '../route.js';
import { source } from '../source.js';
import { DecisionBar } from './decision-bar.js';
import type { Item } from './listing.js';
import { ShotView } from './shot-view.js';

interface ItemViewProps {
  run: RunView;
  item: Item;
  history?: History;
  onStep(direction: 1 | -1): void;
  onDecide(verdict: Verdict, reason?: string): void;
}

export function ItemView({ run, item, history, onStep, onDecide }: ItemViewProps): VNode {
  const { shot, entry } = item;
  const status = shot && statusOfShot(shot);
  const EntryView = item.entry && ENTRY_VIEWS[item.kind];
  const quiet = { tone: 'quiet', labelled: 'never' } as const;
  return (
    <>
      <div class="item-head">
        <div class="item-title">
          <a
            class="button back"
            data-tone="quiet"
            data-labelled="never"
            href={hrefOf({ run: run.id })}
            aria-label="The whole run"
          >
            <Icon name="left" />
          </a>
          <h1>{shot ? shot.name : entry.name}</h1>
          {status && <Badge tone={status.tone}>{status.label}</Badge>}
          {entry?.failed && <Badge tone="bad">failed</Badge>}
          <div class="tools">
            <Button {...quiet} label="Previous" icon="up" shortcut="k" onClick={() => onStep(-1)} />
            <Button {...quiet} label="Next" icon="down" shortcut="j" onClick={() => onStep(1)} />
          </div>
        </div>
        {shot?.standing && source.isLive && <DecisionBar key={shot.name} shot={shot} onDecide={onDecide} />}
        {shot?.standing?.reason && !source.isLive && <q class="reason">{shot.standing.reason}</q>}
      </div>
      {shot && <ShotView run={run} shot={shot} history={history} />}
      {EntryView && <EntryView key={item.key} data={entry?.data as never} />}
    </>
  );
}
