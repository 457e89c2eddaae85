import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { ListedShot, Verdict } from '../../server/api.js';
import { useKeys } from '../hooks.js';
import { Button, KeyHint } from '../kit/button.js';
import { actionsOn } from './actions.js';

interface DecisionBarProps {
  shot: ListedShot;
  onDecide(verdict: Verdict, reason?: string): void;
}

/** Give it the shot's name as its `key`, so that a reason never passes to the next shot. */
export function DecisionBar({ shot, onDecide }: DecisionBarProps): VNode {
  const reason = useRef<HTMLInputElement>(null);
  const decide = (verdict: Verdict): void => onDecide(verdict, reason.current?.value);
  // A held key would decide shots that nobody has seen.
  const once = (verdict: Verdict) => (event: KeyboardEvent) => event.repeat || decide(verdict);
  useKeys({ a: once('approved'), r: once('rejected'), m: () => reason.current?.focus() });

  const leave = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.stopPropagation();
    reason.current?.blur();
  };
  const { standing } = shot;
  const actions = actionsOn([shot]);
  if (standing?.verdict !== 'pending') {
    return (
      <div class="decision">
        {standing?.reason && <q class="reason">{standing.reason}</q>}
        <Button label="Reopen" icon="undo" hint="Take this decision back" onClick={() => decide('pending')} />
      </div>
    );
  }
  return (
    <div class="decision">
      <label class="field">
        <input ref={reason} aria-label="Reason" placeholder="Reason (optional)" maxLength={2000} onKeyDown={leave} />
        <KeyHint name="m" />
      </label>
      <Button {...actions.rejected} shortcut="r" onClick={() => decide('rejected')}>
        <KeyHint name="r" />
      </Button>
      <Button {...actions.approved} shortcut="a" onClick={() => decide('approved')}>
        <KeyHint name="a" />
      </Button>
    </div>
  );
}
