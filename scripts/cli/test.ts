import type { Command } from 'commander';
import { firstInterrupt } from './interrupt.js';
import { value } from './options.js';
import { playwrightOutput, printNotice } from './output.js';

interface TestOptions {
  against?: string;
  json?: boolean;
}

export function addTest(program: Command): void {
  program
    .command('test')
    .description("run the project's Playwright specs, and own the verdict")
    .argument('[playwright args...]', 'passed on to `playwright test`')
    .option('--against <rev>', 'compare with that revision, drawn here, in place of goldens/', value)
    .option('--json', "print one JSON document; Playwright's output goes to standard error")
    .allowUnknownOption()
    .action(runTest);
}

async function runTest(parsed: string[], { against, json }: TestOptions): Promise<void> {
  const [{ playwrightArguments, readArguments }, { runPlaywright }, { configFor, runTests }, { printOutcome }] =
    await Promise.all([
      import('../../support/verdict/arguments.js'),
      import('../../support/verdict/playwright.js'),
      import('../../support/verdict/test-run.js'),
      import('./test-report.js'),
    ]);
  const output = playwrightOutput(json);
  const request = { cwd: process.cwd(), args: playwrightArguments(parsed), signal: firstInterrupt(), ...output };

  const { options } = readArguments(request.args);
  const isBrowsing = options.list || options.ui || options.uiHost || options.uiPort;
  if (isBrowsing && !json && against === undefined) {
    const { code } = await runPlaywright({ ...request, command: 'test', root: (await configFor(request)).root });
    printNotice('--list and --ui give no verdict.');
    process.exitCode = code ?? 2;
    return;
  }
  const outcome = await runTests({ ...request, against, notice: printNotice });
  await printOutcome(outcome, { json });
  process.exitCode = outcome.exitStatus;
}
