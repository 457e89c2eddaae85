import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button, KeyHint } from '../kit/button.js';
import { Icon } from '../kit/icon.js';
import { Message } from '../kit/text.js';
import type { Deciding } from './use-decisions.js';

const SHOWN_MS = 6000;

/** A refusal stays until it is dismissed or another decision is made. */
export function ToastArea({ deciding: { toast, dismiss, undo } }: { deciding: Deciding }): VNode {
  useEffect(() => {
    const timer = toast && !toast.isError ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toast-area" aria-live="polite">
      {toast && (
        <div class="toast" role={toast.isError ? 'alert' : 'status'}>
          <Icon name={toast.isError ? 'alert' : 'check'} />
          <Message text={toast.text} />
          {toast.canUndo && (
            <Button label="Undo" tone="quiet" shortcut="u" onClick={() => undo()}>
              <KeyHint name="u" />
            </Button>
          )}
          <Button label="Dismiss" icon="cross" tone="quiet" labelled="never" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
