import { Command } from 'commander';
import { messageOf, Refusal } from '../host/errors.js';

/** Playwright's options that leave the set of tests whole. */
const WHOLE_RUN_OPTIONS = `-c, --config <v>|-j, --workers <v>|-u, --update-snapshots [v]|-x|--add-reporter <v>
  |--browser <v>|--debug [v]|--fail-on-flaky-tests|--forbid-only|--fully-parallel|--global-timeout <v>|--headed
  |--ignore-snapshots|--max-failures <v>|--output <v>|--pass-with-no-tests|--quiet|--repeat-each <v>|--reporter <v>
  |--retries <v>|--shuffle [v]|--timeout <v>|--trace <v>|--tsconfig <v>|--update-source-method <v>`;

/** The others that matter here, or whose value could be mistaken for an option. */
const OTHER_OPTIONS = '-g, --grep <v>|-G, --grep-invert <v>|--project <v...>|--list|--ui|--ui-host <v>|--ui-port <v>';

export interface PlaywrightOptions {
  config?: string;
  addReporter?: string;
  project?: string[];
  updateSnapshots?: string | true;
  [name: string]: string | string[] | true | undefined;
}

export interface PlaywrightArguments {
  options: PlaywrightOptions;
  /** Nothing narrows the run. An option that this release does not know is taken for a filter. */
  isWhole: boolean;
  /** `--` and what follows it, which Playwright leaves to the project. */
  custom: string[];
}

export function readArguments(args: string[]): PlaywrightArguments {
  const [own, custom] = splitAtDashes(args);
  const parser = new Command().exitOverride().configureOutput({ outputError: () => {} });
  for (const flags of `${WHOLE_RUN_OPTIONS}|${OTHER_OPTIONS}`.split('|')) parser.option(flags.trim());
  try {
    const { operands, unknown } = parser.parseOptions(own);
    const options = parser.opts<PlaywrightOptions>();
    const filters = [...operands, ...unknown, options.grep, options.grepInvert, options.project];
    return { options, custom, isWhole: filters.every((filter) => filter === undefined) };
  } catch (error) {
    throw new Refusal(messageOf(error).replace(/^error: /, ''), 'See `npx playwright test --help`.');
  }
}

export function splitAtDashes(args: string[]): [own: string[], custom: string[]] {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  return [args.slice(0, dashes), args.slice(dashes)];
}

/** Of an option that is given twice, Playwright takes the last. */
export function withOptions(args: string[], added: string[]): string[] {
  const [own, custom] = splitAtDashes(args);
  return [...own, ...added, ...custom];
}
