import type { Allowance } from '../config/skips.js';
import { markdownText, markdownTextTable } from '../host/markdown.js';
import { boxedTable } from '../host/tables.js';
import { count, firstFew, indent, printable } from '../host/text.js';
import { type AccountedSkip, unaccounted } from './account.js';
import type { Skip } from './report.js';

const HEAD = ['Component', 'Tests', 'Why', 'Accounted for'];
const COLUMN_WIDTHS = [18, 38, 30, 29];
const MOST_TESTS_IN_A_ROW = 10;

/** For a terminal: the table, how to mend what is not accounted for, and the entries that matched nothing. */
export function describeSkips(skips: AccountedSkip[], unused: Allowance[] = []): string | undefined {
  const table = skips.length > 0 && `${headline(skips)}\n${boxedTable(HEAD, rowsOf(skips), COLUMN_WIDTHS)}`;
  const parts = [table, advice(skips), listUnused(unused)];
  return printable(parts.filter(Boolean).join('\n\n')) || undefined;
}

export function skipsMarkdown(skips: AccountedSkip[], unused: Allowance[] = []): string {
  const table = markdownTextTable(HEAD, rowsOf(skips));
  const stale = unused.map((allowance) => `- ${markdownText(describeAllowance(allowance))}`);
  return [
    ...(skips.length > 0 ? [`### ${headline(skips)}`, table] : []),
    ...(unused.length > 0 ? ['Entries of `skips` that matched nothing:', stale.join('\n')] : []),
  ].join('\n\n');
}

function headline(skips: AccountedSkip[]): string {
  const open = unaccounted(skips).length;
  return `${count(skips.length, 'skip')}, ${open > 0 ? `${open} not accounted for` : 'accounted for'}`;
}

/** Skips that differ only in their test share a row. Those that fail the run come first. */
function rowsOf(skips: AccountedSkip[]): string[][] {
  const rows = new Map<string, { skip: AccountedSkip; tests: string[] }>();
  for (const skip of [...unaccounted(skips), ...skips.filter(({ problem }) => !problem)]) {
    const key = JSON.stringify([skip.component, skip.reason, standing(skip)]);
    const row = rows.get(key) ?? { skip, tests: [] };
    rows.set(key, row);
    row.tests.push(skip.test ?? '(not named)');
  }
  return [...rows.values()].map(({ skip, tests }) => {
    return [skip.component, firstFew(tests, MOST_TESTS_IN_A_ROW).join('\n'), skip.reason, standing(skip)];
  });
}

function standing({ allowance, problem }: AccountedSkip): string {
  if (problem) return `NO: ${problem}`;
  if (!allowance) return 'yes: a headed run needs no entry';
  const { reason, owner, runsIn, nowhere } = allowance;
  return `yes: ${reason}\nOwner: ${owner}\n${runsIn ? `Runs in: ${runsIn}` : `Runs nowhere: ${nowhere}`}`;
}

function advice(skips: AccountedSkip[]): string | undefined {
  const skip = unaccounted(skips).find(({ problem }) => problem?.startsWith('not listed'));
  return skip && `Make the tests run, or add to \`skips\` in paintproof.config.ts:\n  ${entryFor(skip, skip.job)}`;
}

/** An entry of `skips` to fill in. It is refused as it stands. */
export function entryFor(skip: Skip, job: string): string {
  const test = skip.test === undefined ? '' : ` test: ${JSON.stringify(skip.test)},`;
  const known = `component: ${JSON.stringify(skip.component)},${test} jobs: [${JSON.stringify(job)}]`;
  return `{ ${known}, reason: "", owner: "", runsIn: "" }`;
}

function listUnused(unused: Allowance[]): string | undefined {
  if (unused.length === 0) return undefined;
  const heading = `${count(unused.length, 'entry', 'entries')} of \`skips\` matched nothing:`;
  return `${heading}\n${indent(unused.map(describeAllowance).join('\n'))}`;
}

function describeAllowance({ component, test, owner }: Allowance): string {
  return `${component}${test ? ` for ${test}` : ''} (owner: ${owner})`;
}
