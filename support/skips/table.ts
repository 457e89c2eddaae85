import { appendFile } from 'node:fs/promises';
import Table from 'cli-table3';
import { markdownTable } from 'markdown-table';
import type { Allowance } from '../config/skips.js';
import { count, indent, printable } from '../host/text.js';
import { type AccountedSkip, unaccounted } from './account.js';
import type { Skip } from './report.js';

const HEAD = ['Component', 'Tests', 'Why', 'Accounted for'];
const COLUMN_WIDTHS = [18, 38, 30, 29];
const MOST_TESTS_IN_A_ROW = 10;

/** For a terminal: the table, how to mend what is not accounted for, and the entries that matched nothing. */
export function describeSkips(skips: AccountedSkip[], unused: Allowance[] = []): string | undefined {
  const parts = [skips.length > 0 && `${headline(skips)}\n${terminalTable(skips)}`, advice(skips), listUnused(unused)];
  return printable(parts.filter(Boolean).join('\n\n')) || undefined;
}

export function skipsMarkdown(skips: AccountedSkip[], unused: Allowance[] = []): string {
  const table = markdownTable([HEAD, ...rowsOf(skips).map((row) => row.map(markdownText))], { alignDelimiters: false });
  const stale = unused.map((allowance) => `- ${markdownText(describeAllowance(allowance))}`);
  return [
    ...(skips.length > 0 ? [`### ${headline(skips)}`, table] : []),
    ...(unused.length > 0 ? ['Entries of `skips` that matched nothing:', stale.join('\n')] : []),
  ].join('\n\n');
}

/** Adds to the GitHub job summary, when there is one. */
export async function addToJobSummary(markdown: string, file = process.env.GITHUB_STEP_SUMMARY): Promise<void> {
  if (file && markdown) await appendFile(file, `\n${markdown}\n`);
}

/** Shows as the text that it is, in a paragraph or a table's cell. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|&~$#!@]/g, '\\$&')
    .replaceAll('\n', '<br>');
}

function headline(skips: AccountedSkip[]): string {
  const open = unaccounted(skips).length;
  return `${count(skips.length, 'skip')}, ${open > 0 ? `${open} not accounted for` : 'accounted for'}`;
}

function terminalTable(skips: AccountedSkip[]): string {
  const table = new Table({ head: HEAD, style: { head: [], border: [] } });
  const wrapped = (cell: string, column: number): string => wrap(printable(cell), COLUMN_WIDTHS[column] ?? 0);
  table.push(...rowsOf(skips).map((row) => row.map(wrapped)));
  return table.toString();
}

/** The table's own wrapping cuts a long word short, and a file's path is one. */
export function wrap(text: string, width: number): string {
  return text.replaceAll('\t', ' ').replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}|\\S+) +`, 'g'), '$1\n');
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
    const rest = tests.length > MOST_TESTS_IN_A_ROW ? [`and ${tests.length - MOST_TESTS_IN_A_ROW} more`] : [];
    return [skip.component, [...tests.slice(0, MOST_TESTS_IN_A_ROW), ...rest].join('\n'), skip.reason, standing(skip)];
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
