import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { count, firstFew } from '../../../support/host/wording.js';
import type { ListedShot } from '../../server/api.js';
import { Button } from '../kit/button.js';
import { Dialog } from '../kit/dialog.js';
import { actionsOn } from './actions.js';

/** A decision on several shots, which waits for a yes. */
export interface Batch {
  title: string;
  verdict: 'approved' | 'rejected';
  shots: ListedShot[];
}

const NAMED = 6;

interface BatchDialogProps {
  batch: Batch;
  onConfirm(reason?: string): void;
  onClose(): void;
}

export function BatchDialog({ batch: { title, verdict, shots }, onConfirm, onClose }: BatchDialogProps): VNode {
  const reason = useRef<HTMLInputElement>(null);
  const {
    noun,
    [verdict]: { label, tone },
  } = actionsOn(shots);
  const action = `${label} ${count(shots.length, noun)}`;
  const names = shots.map(({ name }) => name);
  const submit = (event: Event): void => {
    event.preventDefault();
    onConfirm(reason.current?.value);
  };
  return (
    <Dialog title={`${action}?`} onClose={onClose}>
      <form class="dialog-body" onSubmit={submit}>
        <p>
          <b>{title}</b>
        </p>
        <p class="remark">{firstFew(names, NAMED).join(', ')}</p>
        <label class="field">
          <input ref={reason} aria-label="Reason" placeholder="Reason (optional)" maxLength={2000} />
        </label>
        <div class="actions">
          <Button label="Cancel" onClick={onClose} />
          <Button label={action} tone={tone} />
        </div>
      </form>
    </Dialog>
  );
}
