import type { Command } from 'commander';
import { Refusal } from '../../support/host/errors.js';
import { count, printable } from '../../support/host/text.js';
import { value } from './options.js';
import { printJson } from './output.js';

interface ApproveOptions {
  all?: boolean;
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
    .option('--prune', 'delete the goldens that the run found orphaned')
    .option('--run <id>', 'a kept run other than the last', value)
    .option('--json', 'print one JSON document')
    .action(runApprove);
}

async function runApprove(names: string[], options: ApproveOptions): Promise<void> {
  if (names.length === 0 && !options.all && !options.prune) {
    throw new Refusal('Nothing was named.', 'Give the names of shots, or --all.');
  }
  if (names.length > 0 && options.all) throw new Refusal('Names and --all contradict each other.', 'Give one of them.');
  const [{ loadConfig }, { Goldens }, approvals, { findRun }, { isApprovable }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/goldens/store.js'),
    import('../../support/runs/approve.js'),
    import('../../support/runs/history.js'),
    import('../../support/runs/record.js'),
  ]);
  const { root } = await loadConfig();
  const run = options.run ? await findRun(root, options.run) : await approvals.lastRunWithShots(root);
  const record = await run.read();
  const shots = options.all ? record.shots.filter(isApprovable) : approvals.selectShots(record, names);
  const approval = { root, goldens: new Goldens(root), run, shots };
  const pruned = options.prune ? await approvals.prunableOrphans(approval) : [];
  await approvals.approveShots(approval, pruned);

  const approved = shots.map(({ name }) => name);
  const left = record.shots.filter(({ outcome }) => outcome === 'unstable' || outcome === 'error');
  if (options.json) return printJson({ ok: true, run: record.id, approved, pruned });
  const lines = [
    ...approved.map((name) => `approved ${name}`),
    ...pruned.map((name) => `deleted ${name}`),
    ...(options.all ? left.map(({ name, outcome }) => `not approved (${outcome}) ${name}`) : []),
    approved.length + pruned.length > 0
      ? `${count(approved.length, 'golden')} stored from run ${record.id}. Commit goldens/.`
      : `Run ${record.id} has nothing to approve.`,
  ];
  console.log(printable(lines.join('\n')));
}
