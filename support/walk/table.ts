import { markdownText, markdownTextTable } from '../host/markdown.js';
import { boxedTable } from '../host/tables.js';
import { duration, indent, printable } from '../host/text.js';
import type { Row, WalkRecord } from './record.js';

const HEAD = ['Step', 'Subject', 'Status', 'Time', 'Detail'];
const COLUMN_WIDTHS = [34, 12, 7, 8, 44];
const STATUSES: Row['status'][] = ['passed', 'failed', 'blocked', 'broken'];

export function walkTitle({ walk, subject, project }: Pick<WalkRecord, 'walk' | 'subject' | 'project'>): string {
  return `${walk}${subject ? ` on ${subject}` : ''}${project ? ` [${project}]` : ''}`;
}

export function tally({ steps }: WalkRecord): string {
  return STATUSES.map((status) => [steps.filter((row) => row.status === status).length, status] as const)
    .filter(([amount]) => amount > 0)
    .map(([amount, status]) => `${amount} ${status === 'broken' ? 'known to be broken' : status}`)
    .join(', ');
}

export function walkText(record: WalkRecord): string {
  const table = boxedTable(HEAD, cellsOf(record), COLUMN_WIDTHS, { compact: true });
  return printable(`${headline(record)}\n${table}`);
}

/** Each failed step with its whole reason. */
export function failuresText(record: WalkRecord, fileOf: (image: string) => string): string {
  const describe = ({ step, error, detail, screenshot }: Row): string =>
    `Step "${step}" failed:\n${indent([error ?? detail, screenshot && `Screenshot: ${fileOf(screenshot)}`].filter(Boolean).join('\n'))}`;
  return printable(failuresOf(record).map(describe).join('\n\n'));
}

export function walkMarkdown(record: WalkRecord, linkTo?: (image: string) => string): string {
  const failures = failuresOf(record).flatMap(({ step, error, detail, screenshot }) => [
    `### Failed: ${markdownText(step)}`,
    indent(printable(error ?? detail ?? ''), '    '),
    ...(screenshot && linkTo ? [`![The page when the step failed](${linkTo(screenshot)})`] : []),
  ]);
  const table = markdownTextTable(HEAD, cellsOf(record));
  return `${[`## ${markdownText(headline(record))}`, table, ...failures].join('\n\n')}\n`;
}

function headline(record: WalkRecord): string {
  return `Walk ${walkTitle(record)} ${record.ok ? 'passed' : 'failed'}: ${tally(record)}`;
}

function failuresOf({ steps }: WalkRecord): Row[] {
  return steps.filter(({ status }) => status === 'failed');
}

function cellsOf({ steps, subject = '' }: WalkRecord): string[][] {
  return steps.map(({ step, status, ms, detail = '' }) => [
    step,
    subject,
    status,
    ms === undefined ? '' : duration(ms),
    detail,
  ]);
}
