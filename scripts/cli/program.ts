// Command files import their work lazily, inside the action, so that `--help` loads none of it.
import { Command } from 'commander';
import { paintproofVersion } from '../../support/host/installation.js';
import { addApprove } from './approve.js';
import { addAudit } from './audit.js';
import { addCheck } from './check.js';
import { addDoctor } from './doctor.js';
import { addGate } from './gate.js';
import { addHooks } from './hooks.js';
import { addInit } from './init.js';
import { addMerge } from './merge.js';
import { addRedcheck } from './redcheck.js';
import { addReview } from './review.js';
import { addTest } from './test.js';
import { addWalk } from './walk.js';

export function createProgram(): Command {
  const program = new Command('paintproof')
    .description('Proves what a reader can see in a web app.')
    .version(paintproofVersion())
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', '\nExit status: 0 passed, 1 a check failed, 2 could not run.')
    .exitOverride();

  for (const add of [
    addInit,
    addCheck,
    addTest,
    addApprove,
    addReview,
    addAudit,
    addWalk,
    addRedcheck,
    addGate,
    addHooks,
    addMerge,
    addDoctor,
  ]) {
    add(program);
  }
  return program;
}
