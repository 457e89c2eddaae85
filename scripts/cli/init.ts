import type { Command } from 'commander';
import { printable } from '../../support/host/text.js';
import { value } from './options.js';
import { printJson } from './output.js';

interface InitOptions {
  dir?: string;
  url?: string;
  serve?: string;
  build?: string;
  json?: boolean;
}

const NEXT_STEPS = `Next:
  npx paintproof check           draw every page
  npx paintproof approve --all   store the images as goldens
  npx paintproof test -u         run the first spec and store its golden`;

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a working config and first spec for this project')
    .option('--dir <folder>', 'the app is this folder (default: worked out from the project)', value)
    .option('--url <url>', 'the app is already running here', value)
    .option('--serve <command>', 'the app is served by this command, which may use {port} and {bin}', value)
    .option('--build <command>', 'build the app with this command first', value)
    .option('--json', 'print one JSON document')
    .action(async ({ json, ...app }: InitOptions) => {
      const { init } = await import('../../support/adopt/init.js');
      const result = await init(process.cwd(), Object.keys(app).length > 0 ? app : undefined);
      if (json) return printJson({ ok: true, ...result });
      const files = [...result.written.map((name) => `wrote ${name}`), ...result.kept.map((name) => `kept  ${name}`)];
      console.log(printable([files.join('\n'), ...result.notes, NEXT_STEPS].join('\n\n')));
    });
}
