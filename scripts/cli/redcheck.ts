import { type Command, InvalidArgumentError } from 'commander';
import { printable } from '../../support/host/text.js';
import { firstInterrupt } from './interrupt.js';
import { repeatable, value } from './options.js';
import { ProgressLine, printJson, printNotice } from './output.js';

interface RedcheckOptions {
  rule?: string[];
  sheet?: string[];
  since?: string;
  declarations?: boolean;
  budget?: number;
  json?: boolean;
}

const UNIT_MS = { '': 1000, s: 1000, m: 60_000, h: 3_600_000 };
const LONGEST_BUDGET_MS = 24 * UNIT_MS.h;

export function addRedcheck(program: Command): void {
  program
    .command('redcheck')
    .description('switch CSS rules off and report the ones that no spec misses')
    .argument('[playwright args...]', 'filters for the specs, passed on to `playwright test`')
    .option('--rule <selector>', 'the rules with this selector; repeatable', repeatable)
    .option('--sheet <file or glob>', 'the rules in this stylesheet; repeatable', repeatable)
    .option('--since <rev>', 'the rules that have changed since this revision', value)
    .option('--declarations', 'switch off one declaration at a time')
    .option('--budget <time>', 'stop after this long, as in 90s or 10m', timeSpan)
    .option('--json', 'print one JSON document')
    .allowUnknownOption()
    .action(runRedcheck);
}

function timeSpan(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smh]?)$/.exec(text) ?? [];
  const ms = Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  if (ms > 0 && ms <= LONGEST_BUDGET_MS) return ms;
  throw new InvalidArgumentError('Give seconds, minutes or hours, as in 90s or 10m, up to 24h.');
}

async function runRedcheck(parsed: string[], options: RedcheckOptions): Promise<void> {
  const [{ redcheck }, { playwrightArguments }, { describeProgress, redcheckDocument, redcheckSummary }] =
    await Promise.all([
      import('../../support/redcheck/redcheck.js'),
      import('../../support/verdict/arguments.js'),
      import('./redcheck-report.js'),
    ]);
  const line = new ProgressLine();
  const outcome = await redcheck({
    cwd: process.cwd(),
    args: playwrightArguments(parsed),
    rules: options.rule ?? [],
    sheets: options.sheet ?? [],
    since: options.since,
    declarations: options.declarations === true,
    budgetMs: options.budget,
    signal: firstInterrupt(),
    onEvent(event) {
      if (event.type !== 'notice') return line.show(event.done, event.total, describeProgress(event));
      line.clear();
      printNotice(event.text);
    },
  }).finally(() => line.clear());

  const summary = redcheckSummary(outcome);
  outcome.run.log('redcheck', `${printable(summary)}\n`);
  if (options.json) printJson(redcheckDocument(outcome));
  else console.log(summary);
  process.exitCode = outcome.exitStatus;
}
