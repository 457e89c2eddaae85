import { text } from 'node:stream/consumers';
import { Argument, type Command } from 'commander';
import { Refusal } from '../../support/host/errors.js';
import { printable } from '../../support/host/text.js';
import { gate } from './gate.js';
import { printJson, printNotice } from './output.js';

interface HooksOptions {
  preCommit?: boolean;
  json?: boolean;
}

export function addHooks(program: Command): void {
  const hooks = program.command('hooks').description('install or remove the git hooks that run the gate');
  hooks
    .command('install')
    .description('gate each commit that a push would put on a ref')
    .option('--pre-commit', 'also run the fast lanes on the index before each commit')
    .option('--json', 'print one JSON document')
    .action(install);
  hooks
    .command('uninstall')
    .description('remove the hooks, and restore those that were there')
    .option('--json', 'print one JSON document')
    .action(uninstall);
  hooks
    .command('run')
    .description('do the work of a hook; for calling from a hook manager')
    .addArgument(
      new Argument('<hook>', "which one; pre-push reads git's lines on standard input").choices([
        'pre-push',
        'pre-commit',
      ]),
    )
    .action(async (hook: string) => {
      process.exitCode = await (hook === 'pre-push' ? prePush() : gate({ staged: true, fast: true }));
    });
}

async function install({ preCommit, json }: HooksOptions): Promise<void> {
  const [{ loadConfig }, { installHook }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/gate/hooks.js'),
  ]);
  const { root, lanes } = await loadConfig();
  if (Object.keys(lanes).length === 0) {
    throw new Refusal(
      'The config has no lanes, so every push would be refused.',
      'Add `lanes` to paintproof.config.ts.',
    );
  }
  if (preCommit && !Object.values(lanes).some(({ fast }) => fast)) {
    throw new Refusal('No lane is fast, so every commit would be refused.', 'Give the quick lanes `fast: true`.');
  }
  const cli = process.argv[1] ?? 'paintproof';
  const done = [await installHook(root, 'pre-push', cli)];
  if (preCommit) done.push(await installHook(root, 'pre-commit', cli));
  printDone(done, json);
}

async function uninstall({ json }: HooksOptions): Promise<void> {
  const [{ projectRoot }, { HOOKS, uninstallHook }] = await Promise.all([
    import('../../support/config/load.js'),
    import('../../support/gate/hooks.js'),
  ]);
  const done: string[] = [];
  for (const hook of HOOKS) done.push(...[(await uninstallHook(projectRoot(process.cwd()), hook)) ?? []].flat());
  printDone(done, json);
}

function printDone(done: string[], json?: boolean): void {
  if (json) printJson({ ok: true, done });
  else console.log(printable(done.join('\n')) || 'No hook of paintproof is installed.');
}

async function prePush(): Promise<number> {
  const [{ pushedCommits }, { findPass }] = await Promise.all([
    import('../../support/gate/hooks.js'),
    import('../../support/gate/passes.js'),
  ]);
  for (const { commit, tree } of await pushedCommits(process.cwd(), await text(process.stdin))) {
    const pass = await findPass(process.cwd(), tree);
    if (pass) printNotice(`paintproof: the files of ${commit.slice(0, 12)} passed the gate at ${pass.at}.`);
    const status = pass ? 0 : await gate({ revision: commit });
    if (status !== 0) return status;
  }
  return 0;
}
