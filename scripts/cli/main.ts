#!/usr/bin/env node
// Command files import their work lazily, inside the action, so that `--help` loads none of it.
import { Command, CommanderError } from 'commander';
import { paintproofVersion } from '../../support/host/installation.js';
import { addApprove } from './approve.js';
import { addAudit } from './audit.js';
import { addCheck } from './check.js';
import { addDoctor } from './doctor.js';
import { addGate } from './gate.js';
import { addHooks } from './hooks.js';
import { reportRefusal } from './output.js';
import { addRedcheck } from './redcheck.js';
import { addReview } from './review.js';
import { addTest } from './test.js';
import { addWalk } from './walk.js';

const program = new Command('paintproof')
  .description('Proves what a reader can see in a web app.')
  .version(paintproofVersion())
  .enablePositionalOptions()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText('after', '\nExit status: 0 passed, 1 a check failed, 2 could not run.')
  .exitOverride();

for (const add of [
  addCheck,
  addTest,
  addApprove,
  addReview,
  addAudit,
  addWalk,
  addRedcheck,
  addGate,
  addHooks,
  addDoctor,
]) {
  add(program);
}

// Exiting runs the `exit` handlers that end the browser and remove temporary folders.
for (const [signal, status] of [
  ['SIGHUP', 129],
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const) {
  process.once(signal, () => process.exit(status));
}

function couldNotRun(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;
  reportRefusal(error, { isAlreadyShown: isUsage });
  process.exitCode = 2;
}

process.on('uncaughtException', (error) => {
  couldNotRun(error);
  process.exit();
});
await program.parseAsync().catch(couldNotRun);
