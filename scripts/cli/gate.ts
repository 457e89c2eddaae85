import { type Command, InvalidArgumentError } from 'commander';
import type { GateRequest } from '../../support/gate/gate.js';
import type { GateEvent } from '../../support/gate/lane.js';
import { columns, duration, lastLines, printable } from '../../support/host/text.js';
import { repeatable } from './options.js';
import { ProgressLine, printJson, printNotice } from './output.js';

interface GateOptions extends Omit<GateRequest, 'cwd'> {
  list?: boolean;
  verbose?: boolean;
  json?: boolean;
}

export function addGate(program: Command): void {
  program
    .command('gate')
    .description("run the config's lanes on a revision, and decide whether it may land")
    .argument('[rev]', 'the revision (default: the main branch)')
    .option('--working-tree', 'gate the files as they are now, new ones included')
    .option('--staged', 'gate the index')
    .option('--lane <name>', 'only this lane and those it needs; repeatable', repeatable)
    .option('--group <name>', "only this group's lanes; repeatable", repeatable)
    .option('--fast', 'only the lanes marked fast')
    .option('--slow', 'also the lanes marked slow')
    .option('--changed', 'only what the diff from the main branch reaches; alone, implies --working-tree')
    .option('--override <path=source>', 'take a path from another folder or revision; repeatable', repeatable)
    .option('--write', "mend the checkout's generated files")
    .option('--parallel <n>', 'run up to n lanes at once', laneCount)
    .option('--list', 'print the lanes and the CI jobs, and run nothing')
    .option('--verbose', "show the lanes' output as it comes")
    .option('--json', 'print one JSON document')
    .action(async (revision: string | undefined, options: GateOptions) => {
      process.exitCode = await (options.list ? list : gate)({ ...options, revision });
    });
}

function laneCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

/** Returns the exit status. */
export async function gate(options: GateOptions): Promise<number> {
  const [{ runGate }, { describeRun, runMarkdown }, { addToJobSummary }] = await Promise.all([
    import('../../support/gate/gate.js'),
    import('../../support/gate/report.js'),
    import('../../support/host/markdown.js'),
  ]);
  const cwd = process.cwd();
  const summary = await runGate({ ...options, cwd }, progressPrinter(options));
  await addToJobSummary(runMarkdown(summary));
  if (options.json) printJson({ ...summary });
  else console.log(`\n${describeRun(summary, cwd)}`);
  return summary.exitStatus ?? 2;
}

async function list(options: GateOptions): Promise<number> {
  const [{ listGate }, { describeSubject }] = await Promise.all([
    import('../../support/gate/gate.js'),
    import('../../support/gate/subject.js'),
  ]);
  const { subject, lanes, jobs } = await listGate({ ...options, cwd: process.cwd() }, progressPrinter(options));
  const rows = lanes.map(({ name, group = name, needs, run }) => [
    name,
    group,
    needs.join(', '),
    run ?? '(identical files)',
  ]);
  if (options.json) printJson({ ok: true, subject, lanes, matrix: { include: jobs } });
  else
    console.log(
      printable(`Lanes of ${describeSubject(subject)}\n\n${columns([['Lane', 'Job', 'Needs', 'Command'], ...rows])}`),
    );
  return 0;
}

/** All on standard error. Lanes that run side by side show their output in whole lines, each with its lane's name. */
function progressPrinter({ verbose, parallel = 1 }: GateOptions): (event: GateEvent) => void {
  const progress = new ProgressLine();
  const unfinished = new Map<string, string>();
  let position = { done: 0, total: 0 };
  const stream = (name: string, text: string): void => {
    const lines = ((unfinished.get(name) ?? '') + text).split('\n');
    unfinished.set(name, (lines.pop() ?? '').slice(-10_000));
    process.stderr.write(printable(parallel > 1 ? lines.map((line) => `${name} | ${line}\n`).join('') : text));
  };
  return (event) => {
    if (event.type === 'output') {
      if (verbose) return stream(event.name, event.text);
      return progress.show(position.done, position.total, `${event.name}: ${lastLines(event.text, 1).slice(0, 200)}`);
    }
    progress.clear();
    if (event.type === 'notice') return printNotice(event.text);
    if (event.type === 'started') {
      position = event;
      return printNotice(`Running ${event.name}`);
    }
    const { name, outcome, durationMs } = event.result;
    if (unfinished.get(name)) stream(name, '\n');
    printNotice(`  ${name}: ${outcome} in ${duration(durationMs)}`);
  };
}
