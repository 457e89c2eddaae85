import type { Command } from 'commander';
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
  const [{ loadConfig }, { mergeShards }, { checkDocument, checkSummary }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/merge/merge.js'),
    import('./check-report.js'),
  ]);
  const merged = await mergeShards((await loadConfig()).root, sources);
  const ok = merged.every(({ record }) => record.exitStatus === 0);
  process.exitCode = ok ? 0 : 1;
  if (json) {
    const runs = merged.map(({ record, run, ...rest }) => ({
      command: record.command,
      ...checkDocument(record, run),
      ...rest,
    }));
    return printJson({ ok, runs });
  }
  const paragraphs = merged.flatMap(({ record, run, counts, failedShards }) => [
    `Merged the shards of \`${record.command}\` into run ${record.id}.`,
    ...(failedShards.length > 0 ? [`Failed shards: ${failedShards.join(', ')}`] : []),
    ...(record.shots.length > 0 ? [checkSummary(record, run)] : []),
    ...(counts ? [`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`] : []),
  ]);
  console.log(paragraphs.join('\n\n'));
}
