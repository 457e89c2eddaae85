import { markdownTable } from 'markdown-table';
import { count, firstFew, printable, shortened } from '../../support/host/text.js';
import type { EntryList, Group, GroupCause, ListedShot, RunView } from './api.js';

/** With these limits a summary fits the 65,536 characters of a GitHub comment. */
const MOST_ROWS = 20;
const MOST_NAMES = 3;
const LONGEST_TEXT = 120;

/** For a pull request. Whatever came from a page or a run is in a code span, where it cannot link or mention. */
export function markdownSummary(run: RunView): string {
  const groups = run.groups.filter(({ outcome }) => outcome !== 'same');
  const outcomes = new Set(run.groups.map(({ outcome }) => outcome));
  const counts = [...outcomes].map((outcome) => `${run.counts[outcome]} ${outcome}`);
  const rejected = groups.flatMap(({ shots }) => shots).filter(({ standing }) => standing?.verdict === 'rejected');
  const facts = [counts.join(', '), run.commit && `commit ${code(run.commit.id.slice(0, 7))}`];
  const paragraphs = [
    `### paintproof ${run.command}: ${verdictOf(run)}`,
    [...facts, run.renderer && code(run.renderer)].filter(Boolean).join(' · '),
    run.error && code(run.error),
    groups.length > 0 && markdownTable([['What', 'Shots', 'Review'], ...groups.slice(0, MOST_ROWS).map(rowOf)], TIGHT),
    groups.length > MOST_ROWS && `And ${count(groups.length - MOST_ROWS, 'more group')}.`,
    listOf('Rejected', rejected, ({ name, standing }) => [name, standing?.reason]),
    ...run.entryLists.map(failuresOf),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

const TIGHT = { alignDelimiters: false };

function verdictOf({ exitStatus }: RunView): string {
  if (exitStatus === null) return 'did not finish';
  return ['passed', 'failed'][exitStatus] ?? 'could not run';
}

function rowOf({ title, causes, shots }: Group): string[] {
  const what = causes.length > 0 ? firstFew(causes.map(causeLine), MOST_NAMES).join('<br>') : title;
  const names = shots.map(({ name }) => code(name));
  const cells = [what, firstFew(names, MOST_NAMES).join(', '), reviewOf(shots)];
  return cells.map((cell) => cell.replace(/\\*\|/g, '\\|'));
}

function causeLine({ kind, selector, property, before, after, source }: GroupCause): string {
  const values = (before ?? after) !== undefined && `${code(before || 'none')} → ${code(after || 'none')}`;
  const parts = [selector && code(selector), property ? code(property) : kind, values, source && `at ${code(source)}`];
  return parts.filter(Boolean).join(' ');
}

function reviewOf(shots: ListedShot[]): string {
  return (['approved', 'rejected', 'pending'] as const)
    .map((verdict) => [shots.filter(({ standing }) => standing?.verdict === verdict).length, verdict])
    .flatMap((pair) => (pair[0] ? pair.join(' ') : []))
    .join(', ');
}

function failuresOf({ title, entries }: EntryList): string | undefined {
  const failures = entries.filter(({ failed }) => failed);
  return listOf(title, failures, ({ name, summary }) => [name, summary]);
}

function listOf<T>(title: string, items: T[], textsOf: (item: T) => (string | undefined)[]): string | undefined {
  if (items.length === 0) return undefined;
  const line = (item: T): string =>
    textsOf(item)
      .flatMap((text) => (text ? code(text) : []))
      .join(': ');
  return `**${title}**\n\n- ${firstFew(items.map(line), MOST_ROWS).join('\n- ')}`;
}

function code(text: string): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  const shown = shortened(line, LONGEST_TEXT);
  const fence = '`'.repeat(Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 || !shown ? `${fence} ${shown} ${fence}` : `${fence}${shown}${fence}`;
}
