import path from 'node:path';
import type { Command } from 'commander';
import { printable } from '../../support/host/text.js';
import type { WalkOutcome } from '../../support/verdict/walk-run.js';
import { firstInterrupt } from './interrupt.js';
import { repeatable, value } from './options.js';
import { failureLines, playwrightOutput, printJson, printNotice } from './output.js';

interface WalkOptions {
  subject?: string[];
  config?: string;
  project?: string[];
  list?: boolean;
  json?: boolean;
}

export function addWalk(program: Command): void {
  program
    .command('walk')
    .description('run a guided walk and write its step table')
    .argument('[name]', 'the walk to run (default: every walk)')
    .option('--subject <name>', 'run on this subject; repeatable (default: those not on request)', repeatable)
    .option('--config <file>', "Playwright's config file", value)
    .option('--project <name>', 'run in this Playwright project; repeatable', repeatable)
    .option('--list', 'list the walks and their subjects, and exit')
    .option('--json', "print one JSON document; Playwright's output goes to standard error")
    .addHelpText(
      'after',
      '\nIn a window, you do each step. STEP_BY_STEP=0 lets the walk act, paced by SLOWMO.\nHEADED=0 runs it straight through, as in CI or with no display.',
    )
    .action(runWalk);
}

async function runWalk(name: string | undefined, options: WalkOptions): Promise<void> {
  const [{ listWalks, runWalks }, { describeCatalogue }] = await Promise.all([
    import('../../support/verdict/walk-run.js'),
    import('../../support/walk/request.js'),
  ]);
  const args = [
    ...(options.config ? [`--config=${options.config}`] : []),
    ...(options.project ?? []).map((project) => `--project=${project}`),
  ];
  const request = { cwd: process.cwd(), args, signal: firstInterrupt() };
  const listed = await listWalks(request);
  if (options.list && options.json) return printJson({ ok: true, walks: listed });
  if (options.list) return console.log(printable(describeCatalogue(listed)));

  const output = playwrightOutput(options.json);
  const asked = { name, subjects: options.subject };
  const outcome = await runWalks(listed, asked, { ...request, ...output, notice: printNotice });
  await printWalks(outcome, options);
  process.exitCode = outcome.exitStatus;
}

async function printWalks(outcome: WalkOutcome, { json }: WalkOptions): Promise<void> {
  const [{ addToJobSummary }, { walkMarkdown, walkText }] = await Promise.all([
    import('../../support/host/markdown.js'),
    import('../../support/walk/table.js'),
  ]);
  const { walks, exitStatus, error, problems, notes, recorded } = outcome;
  await addToJobSummary(walks.map((walk) => walkMarkdown(walk)).join('\n'));
  if (json) return printJson({ ok: exitStatus === 0, error, problems, run: recorded?.[0].id, walks });
  const paragraphs = [
    ...notes.map(printable),
    ...walks.map((walk) => `${walkText(walk)}\n${printable(path.relative('.', walk.files.markdown))}`),
    ...failureLines(outcome),
    ...(walks.length > 0 ? ['To see the storyboard: npx paintproof review'] : []),
  ];
  console.log(`\n${paragraphs.join('\n\n')}`);
}
