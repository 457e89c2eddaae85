import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { printable } from '../../support/host/text.js';
import { value } from './options.js';
import { printJson, printNotice } from './output.js';

interface ReviewOptions {
  host?: string;
  port?: number;
  report?: string;
  summary?: string;
  json?: boolean;
}

export function addReview(program: Command): void {
  const saving = ['report', 'summary'];
  program
    .command('review')
    .description('serve the review UI and print its address')
    .argument('[run]', "a kept run's id, or a run folder or zip from CI")
    .addOption(
      new Option('--host <address>', 'listen there, behind a token (default: 127.0.0.1, with none)')
        .argParser(value)
        .conflicts(saving),
    )
    .addOption(new Option('--port <number>', 'listen on it (default: a free one)').argParser(port).conflicts(saving))
    .option('--report <file>', 'write the run as one HTML file, and exit', value)
    .option('--summary <file>', "write the run's Markdown summary, and exit", value)
    .option('--json', 'print one JSON document')
    .action(runReview);
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

async function runReview(argument: string | undefined, options: ReviewOptions): Promise<void> {
  const [{ loadConfig }, { Library }, { newestRun, openArgument }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../web/server/library.js'),
    import('../../web/server/open.js'),
  ]);
  const library = new Library((await loadConfig()).root);
  const named = argument === undefined ? undefined : await openArgument(library, argument);

  if (options.report || options.summary) {
    const { saveRun } = await import('../../web/server/save.js');
    const run = named ?? (await newestRun(library));
    const [report, summary] = [options.report, options.summary].map((file) => file && path.resolve(file));
    await saveRun(library, run, { report, summary });
    if (options.json) return printJson({ ok: true, run, report, summary });
    return console.log(printable([report, summary].filter(Boolean).join('\n')));
  }

  const { startService } = await import('../../web/server/service.js');
  const service = await startService(library, { host: options.host || undefined, port: options.port });
  const url = named ? `${service.url}#/runs/${named}` : service.url;
  if (options.json) return printJson({ ok: true, url });
  console.log(`Review at ${url}`);
  printNotice('Press Ctrl-C to stop.');
}
