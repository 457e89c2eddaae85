import { type CheckRequest, check } from '../../support/check/check.js';
import { parseShard } from '../../support/check/shard.js';
import { withTarget } from '../../support/check/target.js';
import { loadConfig } from '../../support/config/load.js';
import { printable } from '../../support/host/text.js';
import type { CheckOptions } from './check.js';
import { checkDocument, checkSummary } from './check-report.js';
import { ProgressLine, printJson, printNotice, reportRefusal } from './output.js';

export async function runCheck(target: string | undefined, options: CheckOptions): Promise<void> {
  const config = withTarget(await loadConfig(), target);
  config.offline ||= options.offline === true;
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const args = process.argv
    .slice(process.argv.indexOf('check') + 1)
    .filter((arg) => !['--json', '--watch'].includes(arg));
  const request = { ...options, config, shard, args, hasTarget: target !== undefined };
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

  const summary = checkSummary(record, run, notes);
  run.log('check', `${printable(summary)}\n`);
  if (record.error) console.error(summary);
  else if (!json) console.log(summary);
  if (json) printJson(checkDocument(record, run));
  return record.exitStatus ?? 2;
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
