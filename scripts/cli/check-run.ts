import { type CheckRequest, check } from '../../support/check/check.js';
import type { CheckOptions } from './check.js';
import { checkDocument, checkSummary } from './check-report.js';
import { ProgressLine, printNotice, reportRefusal } from './output.js';
import { printRun, siteRequest } from './site-command.js';

export async function runCheck(target: string | undefined, options: CheckOptions): Promise<void> {
  const request = { ...options, ...(await siteRequest('check', target, options)), hasTarget: target !== undefined };
  if (options.watch) await checkOnEachSave(request);
  else process.exitCode = await checkAndReport(request, options);
}

async function checkAndReport(request: CheckRequest, { json }: CheckOptions = {}): Promise<number> {
  const progress = new ProgressLine();
  const notes: string[] = [];
  const [record, run] = await check(request, (event) => {
    if (event.type === 'note') notes.push(event.text);
    if (event.type === 'baseline shot') progress.show(event.done, event.total, `baseline of ${event.shot.name}`);
    if (event.type === 'notice') printNotice(event.text);
    if (event.type === 'planned') progress.show(0, event.total, '');
    if (event.type === 'shot') progress.show(event.done, event.total, event.shot.name);
  });
  progress.clear();

  return printRun(record, run, checkSummary(record, run, notes), json ? checkDocument(record, run) : undefined);
}

async function checkOnEachSave(request: CheckRequest): Promise<never> {
  const { watchSite } = await import('../../support/check/watch.js');
  return watchSite(request.config, {
    async check(warm) {
      await checkAndReport({ ...request, warm });
      printNotice('Watching for saves. Ctrl-C stops.');
    },
    onSaved: (files) => printNotice(`\nSaved ${files[0]}${files.length > 1 ? ` and ${files.length - 1} more` : ''}`),
    onRefusal: reportRefusal,
  });
}
