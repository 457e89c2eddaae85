import { type Command, Option } from 'commander';
import { repeatable, value, widthList } from './options.js';

export interface CheckOptions {
  pages?: string[];
  widths?: number[];
  offline?: boolean;
  against?: string;
  shard?: string;
  watch?: boolean;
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
    .addOption(
      new Option('--watch', 'keep the browser warm, and check again after each save').conflicts(['json', 'shard']),
    )
    .option('--json', 'print one JSON document')
    .action(async (target: string | undefined, options: CheckOptions) => {
      await (await import('./check-run.js')).runCheck(target, options);
    });
}
