import type { Command } from 'commander';
import type { Merged } from '../../support/merge/merge.js';
import { printJson } from './output.js';

export function addMerge(program: Command): void {
  program
    .command('merge')
    .description("join shards' runs into one, for the verdict and the review")
    .argument('<runs...>', 'folders or zips that hold the run folders, at any depth')
    .option('--json', 'print one JSON document')
    .action(runMerge);
}

async function runMerge(sources: string[], { json }: { json?: boolean }): Promise<void> {
  const [{ loadConfig }, { mergeShards }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/merge/merge.js'),
  ]);
  const merged = await mergeShards((await loadConfig()).root, sources);
  const ok = merged.every(({ record }) => record.exitStatus === 0);
  process.exitCode = ok ? 0 : 1;
  const reports = await Promise.all(merged.map(reportOf));
  if (json) printJson({ ok, runs: reports.map(({ document }) => document) });
  else console.log(reports.flatMap(({ paragraphs }) => paragraphs).join('\n\n'));
}

async function reportOf({
  record,
  run,
  counts,
  failedShards,
}: Merged): Promise<{ document: object; paragraphs: string[] }> {
  const [{ readOutcome }, { countsLine }, { auditDocument, auditSummary }, { checkDocument, checkSummary }] =
    await Promise.all([
      import('../../support/audit/outcome.js'),
      import('../../support/runs/describe.js'),
      import('./audit-report.js'),
      import('./check-report.js'),
    ]);
  const { command } = record;
  const audited = command === 'audit' && (await readOutcome(run));
  const results = audited ? auditDocument(record, run, audited) : checkDocument(record, run);
  return {
    document: { command, ...results, failedShards, counts },
    paragraphs: [
      `Merged the shards of \`${command}\` into run ${record.id}.`,
      ...(failedShards.length > 0 ? [`Failed shards: ${failedShards.join(', ')}`] : []),
      ...(audited ? [auditSummary(record, run, audited)] : []),
      ...(record.shots.length > 0 ? [checkSummary(record, run)] : []),
      ...(counts ? [countsLine(counts)] : []),
    ],
  };
}
