import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useKeys, useLoaded } from '../hooks.js';
import { Button } from '../kit/button.js';
import { Dialog } from '../kit/dialog.js';
import { Icon } from '../kit/icon.js';
import { Callout } from '../kit/text.js';
import { runPath, source } from '../source.js';

export function Save({ run }: { run: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => setOpen(true);
  useKeys({ s: open });
  const label = source.isLive ? 'Save report' : 'Summary';
  return (
    <>
      <Button label={label} icon="download" labelled="when-wide" shortcut="s" onClick={open} />
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Choices run={run} />
        </Dialog>
      )}
    </>
  );
}

function Choices({ run }: { run: string }): VNode {
  const { value: summary, error } = useLoaded(run, () => source.summary(run));
  const [copyLabel, setCopyLabel] = useState('Copy Markdown');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(summary ?? '');
      setCopyLabel('Copied');
    } catch {
      setCopyLabel('Select the text to copy it');
    }
  };
  const download = (file: string, label: string, tone?: string): VNode => (
    <a class="button" data-tone={tone} href={`api/${runPath(run)}/${file}`} download>
      <Icon name="download" />
      {label}
    </a>
  );
  return (
    <div class="dialog-body">
      <p class="remark">
        {source.isLive && 'The report is one HTML file with every image in it. '}The summary is for a pull request.
      </p>
      {error ? (
        <Callout tone="bad" text={error.message} />
      ) : (
        <textarea aria-label="Markdown summary" readOnly value={summary} />
      )}
      <div class="actions">
        <Button label={copyLabel} icon="copy" disabled={!summary} onClick={copy} />
        {source.isLive && download('summary.md', 'Markdown')}
        {source.isLive && download('report.html', 'HTML report', 'primary')}
      </div>
    </div>
  );
}
