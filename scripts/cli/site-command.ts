// What `check` and `audit` do alike.
import { parseShard, type Shard } from '../../support/check/shard.js';
import type { SiteConfig } from '../../support/check/site.js';
import { withTarget } from '../../support/check/target.js';
import { loadConfig } from '../../support/config/load.js';
import { printable } from '../../support/host/text.js';
import type { RunFolder } from '../../support/runs/folder.js';
import type { RunRecord } from '../../support/runs/record.js';
import { type JsonDocument, printJson } from './output.js';

/** A run that is repeated from the review must accept no new fault. */
const NOT_REPEATED = ['--json', '--watch', '--update-baseline'];

/** `args` are those that run the command again. */
export async function siteRequest(
  command: 'check' | 'audit',
  target: string | undefined,
  options: { offline?: boolean; shard?: string },
): Promise<{ config: SiteConfig; shard: Shard | undefined; args: string[] }> {
  const config = withTarget(await loadConfig(), target);
  config.offline ||= options.offline === true;
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const args = process.argv.slice(process.argv.indexOf(command) + 1).filter((arg) => !NOT_REPEATED.includes(arg));
  return { config, shard, args };
}

/** Give `document` with `--json`. Returns the exit status. */
export function printRun(record: RunRecord, run: RunFolder, summary: string, document?: JsonDocument): number {
  run.log(record.command, `${printable(summary)}\n`);
  if (record.error) console.error(summary);
  else if (!document) console.log(summary);
  if (document) printJson(document);
  return record.exitStatus ?? 2;
}
