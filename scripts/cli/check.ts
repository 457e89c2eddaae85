import type { Command } from 'commander';
import { printable } from '../../support/host/text.js';
import { repeatable, value, widthList } from './options.js';
import { ProgressLine, printJson, printNotice } from './output.js';

interface CheckOptions {
  pages?: string[];
  widths?: number[];
  offline?: boolean;
  against?: string;
  shard?: string;
  json?: boolean;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('capture pages and compare them with goldens/')
    .argument('[dir or url]', "the site (default: the config's app, else this folder)")
    .option('--pages <glob>', 'only the pages that match; repeatable', repeatable)
    .option('--widths <list>', 'viewport widths, as in 375,1280', widthList)
    .option('--offline', 'fail every request to another host')
    .option('--against <rev>', 'compare with that revision, drawn here, in place of goldens/', value)
    .option('--shard <i/n>', 'take one share of the shots', value)
    .option('--json', 'print one JSON document')
    .action(runCheck);
}

async function runCheck(target: string | undefined, options: CheckOptions): Promise<void> {
  const [{ loadConfig }, { check }, { parseShard }, { withTarget }, { checkDocument, checkSummary }] =
    await Promise.all([
      import('../../support/config/load.js'),
      import('../../support/check/check.js'),
      import('../../support/check/shard.js'),
      import('../../support/check/target.js'),
      import('./check-report.js'),
    ]);
  const config = withTarget(await loadConfig(), target);
  config.offline ||= options.offline === true;
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const args = process.argv.slice(process.argv.indexOf('check') + 1).filter((arg) => arg !== '--json');

  const progress = new ProgressLine();
  const notes: string[] = [];
  const hasTarget = target !== undefined;
  const [record, run] = await check({ ...options, config, shard, args, hasTarget }, (event) => {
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
  else if (!options.json) console.log(summary);
  if (options.json) printJson(checkDocument(record, run));
  process.exitCode = record.exitStatus ?? 2;
}
