import type { Command } from 'commander';
import { Refusal } from '../../support/host/errors.js';
import { count, printable } from '../../support/host/text.js';
import { repeatable, value } from './options.js';
import { printJson } from './output.js';

interface ApproveOptions {
  all?: boolean;
  group?: string[];
  prune?: boolean;
  run?: string;
  json?: boolean;
}

export function addApprove(program: Command): void {
  program
    .command('approve')
    .description("make the last run's images the goldens, with no rerun")
    .argument('[names...]', 'shot names, page names or globs')
    .option('--all', 'every new and changed shot')
    .option('--group <id>', 'the shots that this edit alone changed; repeatable', repeatable)
    .option('--prune', 'delete the goldens that the run found orphaned')
    .option('--run <id>', 'a kept run other than the last', value)
    .option('--json', 'print one JSON document')
    .action(runApprove);
}

async function runApprove(names: string[], options: ApproveOptions): Promise<void> {
  const ways = [names.length > 0 && 'Names', options.group && '--group', options.all && '--all'].filter(Boolean);
  if (ways.length === 0 && !options.prune) {
    throw new Refusal('Nothing was named.', 'Give the names of shots, --group or --all.');
  }
  if (ways.length > 1) throw new Refusal(`${ways[0]} and ${ways[1]} contradict each other.`, 'Give one of them.');
  const [{ loadConfig }, { goldensOf }, approvals, { findRun }, { choose }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/goldens/store.js'),
    import('../../support/runs/approve.js'),
    import('../../support/runs/history.js'),
    import('../../support/runs/choose.js'),
  ]);
  const { root } = await loadConfig();
  const run = options.run ? await findRun(root, options.run) : await approvals.lastRunWithShots(root);
  const record = await run.read();
  const { shots, left } = await choose(root, record, { names, groups: options.group, all: options.all });
  const approval = { root, goldens: goldensOf(root, record), run, shots, sparesRejected: names.length === 0 };
  const pruned = options.prune ? await approvals.prunableOrphans(approval) : [];
  await approvals.approveShots(approval, pruned);

  const approved = shots.map(({ name }) => name);
  const rejected = left.filter(({ why }) => why === 'rejected').map(({ name }) => name);
  if (options.json) return printJson({ ok: true, run: record.id, approved, pruned, rejected, left });
  const lines = [
    ...approved.map((name) => `approved ${name}`),
    ...pruned.map((name) => `deleted ${name}`),
    ...left.map(({ name, why, detail }) => `not approved (${why}) ${name}${detail ? `: ${detail}` : ''}`),
    approved.length + pruned.length > 0
      ? `${count(approved.length, 'golden')} stored from run ${record.id}. Commit goldens/.`
      : `Run ${record.id} has nothing to approve.`,
  ];
  console.log(printable(lines.join('\n')));
}
