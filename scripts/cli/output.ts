import colors from 'picocolors';
import { messageOf, Refusal } from '../../support/host/errors.js';
import type { ProcessOptions } from '../../support/host/process.js';
import { printable } from '../../support/host/text.js';

export type JsonDocument = { ok: boolean } & Record<string, unknown>;

/** With `--json`, this is all that goes to standard output. */
export function printJson(document: JsonDocument): void {
  console.log(JSON.stringify({ version: 1, ...document }, null, 2));
}

export function printNotice(text: string): void {
  console.error(colors.dim(printable(text)));
}

export function errorLine(text: string): string {
  return `${colors.red('error:')} ${printable(text)}`;
}

/** Why a run of specs failed, or could not be judged. */
export function failureLines({ problems, error }: { problems: string[]; error?: string }): string[] {
  const failures = problems.map((problem) => `${colors.red('failed:')} ${printable(problem)}`);
  return error ? [...failures, errorLine(error)] : failures;
}

/** With `--json`, what Playwright prints goes to standard error. */
export function playwrightOutput(json: boolean | undefined): Pick<ProcessOptions, 'onOutput' | 'inheritOutput'> {
  return json ? { onOutput: (text) => process.stderr.write(text) } : { inheritOutput: true };
}

/** Anything but a refusal or a system error is a fault of ours, so it keeps its stack. */
export function reportRefusal(error: unknown, { isAlreadyShown = false } = {}): void {
  const isExpected = error instanceof Refusal || !(error instanceof Error) || 'syscall' in error;
  const text = isExpected ? messageOf(error) : (error.stack ?? error.message);
  if (!isAlreadyShown) console.error(errorLine(text));
  if (process.argv.includes('--json')) printJson({ ok: false, error: messageOf(error) });
}

/** One line on standard error that rewrites itself on a terminal, and is printed now and then elsewhere. */
export class ProgressLine {
  private static readonly QUIET_MS = 10_000;
  private printedAt = Date.now();

  show(done: number, total: number, label: string): void {
    const { stderr } = process;
    if (stderr.isTTY) {
      const filled = Math.round((20 * done) / Math.max(total, 1));
      const line = `${'█'.repeat(filled).padEnd(20, '░')} ${done}/${total} ${printable(label)}`;
      this.clear();
      stderr.write(line.slice(0, (stderr.columns || 80) - 1));
    } else if (process.env.PAINTPROOF_PROGRESS || Date.now() - this.printedAt > ProgressLine.QUIET_MS) {
      this.printedAt = Date.now();
      console.error(`${done}/${total} ${printable(label)}`);
    }
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(1);
  }
}
