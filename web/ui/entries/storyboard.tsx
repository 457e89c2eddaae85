import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Row, WalkRecord } from '../../../support/walk/record.js';
import { Badge, Button, Flow, Message, Picture } from '../kit/index.js';
import type { Tone } from '../kit/text.js';
import './storyboard.css';

const TONES: Record<Row['status'], Tone> = { passed: 'good', failed: 'bad', blocked: 'plain', broken: 'warn' };

export function Storyboard({ data: { steps } }: { data: WalkRecord }): VNode {
  const [isLarge, setLarge] = useState(false);
  return (
    <Flow label="Storyboard">
      <div class="actions">
        <Button label="Large pictures" icon="image" pressed={isLarge} onClick={() => setLarge(!isLarge)} />
      </div>
      <ol class="storyboard" data-large={isLarge || undefined}>
        {steps.map((row, index) => (
          <Frame row={row} number={index + 1} />
        ))}
      </ol>
    </Flow>
  );
}

function Frame({ row, number }: { row: Row; number: number }): VNode {
  const { step, explain, status, ms, detail, error, by, picture, screenshot } = row;
  const remarks = [ms !== undefined && `${(ms / 1000).toFixed(1)} s`, by === 'person' && 'by a person'];
  return (
    <li class="card" data-status={status}>
      <div class="storyboard-head">
        <h2>{`${number}. ${step}`}</h2>
        <span class="remark">{remarks.filter(Boolean).join(', ')}</span>
        <Badge tone={TONES[status]}>{status}</Badge>
      </div>
      {(picture ?? screenshot) && (
        <div class="storyboard-pictures">
          {picture && <Picture image={picture} alt={`The page at "${step}"`} caption={screenshot && 'As it began'} />}
          {screenshot && <Picture image={screenshot} alt={`The page when "${step}" failed`} caption="When it failed" />}
        </div>
      )}
      {explain && <p class="remark">{explain}</p>}
      {detail && !(error && status === 'failed') && <Message text={detail} />}
      {error && <pre>{error}</pre>}
    </li>
  );
}
