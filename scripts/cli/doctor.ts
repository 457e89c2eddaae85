import type { Command } from 'commander';
import colors from 'picocolors';
import { indent, printable } from '../../support/host/text.js';
import { printJson } from './output.js';

const MARKS = { ok: colors.green('ok  '), warning: colors.yellow('warn'), failed: colors.red('FAIL') };

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('diagnose the install, the config, the browser and the app')
    .option('--json', 'print one JSON document')
    .action(async ({ json }: { json?: boolean }) => {
      const { diagnose } = await import('../../support/doctor/diagnose.js');
      const checks = await diagnose(process.cwd());
      const ok = checks.every(({ status }) => status !== 'failed');
      process.exitCode = ok ? 0 : 1;
      if (json) return printJson({ ok, checks });
      for (const { subject, status, detail } of checks) {
        console.log(`${MARKS[status]} ${subject.padEnd(9)}${indent(printable(detail), ' '.repeat(14)).trimStart()}`);
      }
    });
}
