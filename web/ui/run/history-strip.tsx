import type { VNode } from 'preact';
import type { History } from '../../server/api.js';
import { dateOf, OUTCOME_LABELS } from '../format.js';
import { Callout, Section } from '../kit/text.js';
import { OUTCOME_TONES } from '../marks.js';
import { hrefOf } from '../route.js';
import { source } from '../source.js';

const LETTERS = { same: '=', changed: 'C', new: 'N', unstable: 'U', error: 'F', skipped: '–' };

export function HistoryStrip({ history, run, name }: { history?: History; run: string; name: string }): VNode | null {
  const shot = history?.shots.find((candidate) => candidate.name === name);
  if (!history || !shot) return null;
  return (
    <Section title="History">
      <ol class="history">
        {history.runs.flatMap(({ id, startedAt }, at) => {
          const outcome = shot.outcomes[at];
          if (!outcome) return [];
          const label = `${dateOf(startedAt)}: ${OUTCOME_LABELS[outcome]}`;
          return (
            <li key={id} title={label} data-tone={OUTCOME_TONES[outcome]} aria-current={id === run || undefined}>
              <a href={source.isLive ? hrefOf({ run: id, shot: name }) : undefined}>
                <span role="img" aria-label={label} data-letter={LETTERS[outcome]} />
              </a>
            </li>
          );
        })}
      </ol>
      {shot.isFlaky && <Callout tone="accent" text="Flaky: it was unstable, or it keeps changing and changing back." />}
    </Section>
  );
}
