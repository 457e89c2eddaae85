import { Command } from 'commander';
import { messageOf, Refusal } from '../host/errors.js';

/** Playwright's options, less the filters that need no name here. A value must not be mistaken for a file filter. */
const KNOWN_OPTIONS = [
  ...['-c, --config <v>', '-j, --workers <v>', '-g, --grep <v>', '-G, --grep-invert <v>', '--project <v...>'],
  ...['-u, --update-snapshots [v]', '--debug [v]', '--shuffle [v]', '-x'],
  ...'fail-on-flaky-tests forbid-only fully-parallel headed ignore-snapshots list pass-with-no-tests quiet ui'
    .split(' ')
    .map((name) => `--${name}`),
  ...`add-reporter browser global-timeout max-failures output repeat-each reporter retries shard timeout trace
    tsconfig ui-host ui-port update-source-method`
    .split(/\s+/)
    .map((name) => `--${name} <v>`),
];

export interface PlaywrightOptions {
  config?: string;
  addReporter?: string;
  project?: string[];
  updateSnapshots?: string | true;
  [name: string]: string | string[] | true | undefined;
}

export interface PlaywrightArguments {
  options: PlaywrightOptions;
  /** Nothing but `--shard` narrows the run. An option that this release does not know is taken for a filter. */
  isWhole: boolean;
  /** `--` and what follows it, which Playwright leaves to the project. */
  custom: string[];
}

export function readArguments(args: string[]): PlaywrightArguments {
  const [own, custom] = splitAtDashes(args);
  const parser = new Command().exitOverride().configureOutput({ outputError: () => {} });
  for (const flags of KNOWN_OPTIONS) parser.option(flags);
  try {
    const { operands, unknown } = parser.parseOptions(own);
    const options = parser.opts<PlaywrightOptions>();
    const filters = [...operands, ...unknown, options.grep, options.grepInvert, options.project];
    return { options, custom, isWhole: filters.every((filter) => filter === undefined) };
  } catch (error) {
    throw new Refusal(messageOf(error).replace(/^error: /, ''), 'See `npx playwright test --help`.');
  }
}

/** What one of our commands passes on, from the arguments that Commander left. It may have dropped the `--`. */
export function playwrightArguments(parsed: string[]): string[] {
  const [, custom] = splitAtDashes(process.argv);
  const [own] = splitAtDashes(parsed.slice(0, parsed.length - custom.slice(1).length));
  return [...own, ...custom];
}

/** The arguments that run the same tests again, and write no golden. */
export function argumentsToRepeat(args: string[], against?: string): string[] {
  const noUpdate = readArguments(args).options.updateSnapshots ? ['--update-snapshots=none'] : [];
  return withOptions(args, [...noUpdate, ...(against === undefined ? [] : [`--against=${against}`])]);
}

function splitAtDashes(args: string[]): [own: string[], custom: string[]] {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  return [args.slice(0, dashes), args.slice(dashes)];
}

/** Of an option that is given twice, Playwright takes the last. */
export function withOptions(args: string[], added: string[]): string[] {
  const [own, custom] = splitAtDashes(args);
  return [...own, ...added, ...custom];
}
