import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RerunStatus } from '../../server/api.js';
import { useKeys } from '../hooks.js';
import { Button } from '../kit/button.js';
import { Dialog } from '../kit/dialog.js';
import { Callout } from '../kit/text.js';
import { go } from '../route.js';
import { request } from '../source.js';

const POLL_MS = 250;

/** The button, and the dialog that follows the run and then opens it. */
export function Rerun({ run, command }: { run: string; command: string }): VNode {
  const [status, setStatus] = useState<RerunStatus & { error?: string }>();
  const ask = (method: string, body?: object): Promise<void> =>
    request<RerunStatus>('rerun', method, body).then(setStatus, ({ message }: Error) =>
      setStatus({ state: 'idle', error: message }),
    );
  const start = (): unknown => ask('POST', { run });
  useKeys({ '.': start });

  // A run that another tab started, or this one before a reload, is followed too.
  useEffect(() => {
    request<RerunStatus>('rerun').then(
      (found) => found.state === 'running' && setStatus(found),
      () => {},
    );
  }, []);
  useEffect(() => {
    if (status?.run) go({ run: status.run });
    const timer = status?.state === 'running' ? setTimeout(() => ask('GET'), POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [status]);

  const isRunning = status?.state === 'running' || status?.run !== undefined;
  const close = (): unknown => (isRunning ? ask('DELETE') : setStatus(undefined));
  const { progress, output, error, exitStatus } = status ?? {};
  return (
    <>
      <Button label="Run again" icon="play" labelled="when-wide" shortcut="." hint={`${command} (.)`} onClick={start} />
      {status && (
        <Dialog title={isRunning ? 'Running' : 'No new run'} onClose={close}>
          <div class="dialog-body">
            <code>{status.command ?? command}</code>
            {isRunning && <progress aria-label="Progress" max={progress?.total} value={progress?.done} />}
            {isRunning && (
              <p class="remark cut" role="status">
                {progress ? `${progress.done} of ${progress.total} ${progress.label}` : 'Working…'}
              </p>
            )}
            {!isRunning && (
              <Callout tone="bad" text={error ?? (exitStatus === null ? 'It was stopped.' : 'It could not start.')} />
            )}
            {output && <pre>{output}</pre>}
            <div class="actions">
              <Button label={isRunning ? 'Stop' : 'Done'} onClick={close} />
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
