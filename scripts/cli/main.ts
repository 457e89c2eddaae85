#!/usr/bin/env node
import { CommanderError } from 'commander';
import { reportRefusal } from './output.js';
import { createProgram } from './program.js';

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
await createProgram().parseAsync().catch(couldNotRun);
