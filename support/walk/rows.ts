import { messageOf } from '../host/errors.js';
import { printable, shortened } from '../host/text.js';
import type { Step } from './definition.js';
import type { Row } from './record.js';

export interface Taken {
  step: Step<unknown>;
  row: Row;
  /** Its outcome came, though its check or golden may have failed. */
  hadOutcome: boolean;
}

const LONGEST_DETAIL = 300;
const LONGEST_ERROR = 20_000;

/** The earlier step that keeps this one from running. A failed check leaves the page as it was, and blocks nothing. */
export function blockerOf({ needs }: Step<unknown>, earlier: Taken[]): Taken | undefined {
  if (needs) return earlier.find(({ step, row }) => needs.includes(step.title) && row.status !== 'passed');
  const lastAction = earlier.findLast(({ step }) => step.act);
  return lastAction?.hadOutcome ? undefined : lastAction;
}

export function passed({ broken }: Step<unknown>, detail?: string): Partial<Row> {
  if (!broken) return { status: 'passed', detail: detail && shortened(detail, LONGEST_DETAIL) };
  return { status: 'failed', detail: `It passes, but is marked as broken (${broken}). Remove \`broken\`.` };
}

export function failed(thrown: unknown, broken?: string): Partial<Row> {
  const error = shortened(printable(messageOf(thrown)).trim(), LONGEST_ERROR);
  return broken ? { status: 'broken', detail: broken, error } : { status: 'failed', detail: gistOf(error), error };
}

/** The first line, and what a Playwright assertion wanted and got. */
function gistOf(error: string): string {
  const [first, ...rest] = (error.split(/\n+Call log:/)[0] as string).split('\n');
  const facts = rest.filter((line) => /^(Expected|Received|Error)\b.*:/.test(line));
  return shortened([first, ...facts].join('\n').replace(/ {2,}/g, ' '), LONGEST_DETAIL);
}
