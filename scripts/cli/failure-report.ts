import path from 'node:path';
import colors from 'picocolors';
import { groupBy } from '../../support/host/maps.js';
import { count, indent, printable } from '../../support/host/text.js';
import { describeShot } from '../../support/runs/describe.js';
import { describeCause } from '../../support/runs/describe-cause.js';
import type { RunFolder } from '../../support/runs/folder.js';
import { type CauseGroup, groupByCause, isExplainedBy } from '../../support/runs/groups.js';
import type { RunRecord, ShotResult } from '../../support/runs/record.js';
import { isFaulty } from '../../support/runs/record.js';

const MOST_PARAGRAPHS = 8;
const MOST_PAGES = 8;
const MOST_LINES_OF_EDIT = 3;

/** What many shots share is said once. Then comes what each changed shot has of its own, then what went wrong. */
export function failureParagraphs(record: RunRecord, run: RunFolder): string[] {
  const shared = groupByCause(record.shots).filter(({ shots }) => shots.length > 1);
  const sharedIds = new Set(shared.map(({ id }) => id));
  const singles = record.shots
    .filter(({ outcome }) => outcome === 'changed')
    .filter(({ causes }) => causes.length === 0 || causes.some(({ group }) => !sharedIds.has(group)));
  const mayApprove = !record.against && !record.headed;
  return [
    ...firstOf(shared, 'edit', (group) => groupParagraph(group, run, mayApprove)),
    ...(mayApprove ? jointApproval(shared.slice(0, MOST_PARAGRAPHS), record.shots) : []),
    ...firstOf(singles, 'changed shot', (shot) => shotParagraph([withoutGroups(shot, sharedIds)], run)),
    ...firstOf(sharingMessage(record.shots), 'problem', (shots) => shotParagraph(shots, run)),
  ];
}

/** For shots that no one edit explains, and these together do. */
function jointApproval(groups: CauseGroup[], shots: ShotResult[]): string[] {
  const ids = groups.filter(({ cause }) => cause.kind !== 'unexplained').map(({ id }) => id);
  const together = shots.filter((shot) => isExplainedBy(shot, ids)).length;
  if (together === groups.flatMap(({ explained }) => explained).length) return [];
  const command = `npx paintproof approve ${ids.map((id) => `--group ${id}`).join(' ')}`;
  return [`These edits together explain ${count(together, 'shot')}: ${command}`];
}

function firstOf<Item>(items: Item[], noun: string, paragraph: (item: Item) => string): string[] {
  const rest = items.length - MOST_PARAGRAPHS;
  const more = rest > 0 ? [`and ${count(rest, `more ${noun}`)}: see them with npx paintproof review, or --json`] : [];
  return [...items.slice(0, MOST_PARAGRAPHS).map(paragraph), ...more];
}

function withoutGroups(shot: ShotResult, ids: Set<string>): ShotResult {
  return { ...shot, causes: shot.causes.filter(({ group }) => !ids.has(group)) };
}

function sharingMessage(shots: ShotResult[]): ShotResult[][] {
  const faulty = shots.filter(isFaulty);
  return [...groupBy(faulty, ({ outcome, message }) => `${outcome} ${message}`).values()];
}

function groupParagraph({ id, cause, shots, explained }: CauseGroup, run: RunFolder, mayApprove: boolean): string {
  const example = explained[0] ?? (shots[0] as ShotResult);
  const causes = example.causes.filter(({ group }) => group === id).slice(0, MOST_LINES_OF_EDIT);
  const consequences = explained.length > 0 ? (example.consequences ?? []) : [];
  const which = explained.length === shots.length ? 'them' : `the ${explained.length} with no other cause`;
  const lines = [
    ...causes.map(describeCause),
    ...consequences.slice(0, 1).map((sentence) => `in ${example.name}, ${sentence}`),
    `shots: ${namesOf(shots)}`,
    ...(mayApprove && explained.length > 0 ? [`approve ${which}: npx paintproof approve --group ${id}`] : []),
  ];
  const how =
    { unexplained: 'in the same place', renderer: 'with the renderer' }[cause.kind as string] ?? 'by one edit';
  return paragraph(`${colors.bold(count(shots.length, 'shot'))} ${colors.red('changed')} ${how}`, lines, example, run);
}

function shotParagraph(shots: ShotResult[], run: RunFolder): string {
  const first = shots[0] as ShotResult;
  const title = shots.length > 1 ? count(shots.length, 'shot') : printable(first.name);
  const lines = [...describeShot(first), ...(shots.length > 1 ? [`shots: ${namesOf(shots)}`] : [])];
  return paragraph(`${colors.bold(title)} ${colors.red(first.outcome)}`, lines, first, run);
}

function paragraph(heading: string, lines: string[], { images }: ShotResult, run: RunFolder): string {
  const diff = images.diff ? [colors.dim(`diff: ${path.relative('.', run.imageFile(images.diff))}`)] : [];
  return `${heading}\n${indent([...lines.map(printable), ...diff].join('\n'))}`;
}

/** `orders@375 @768, cart@375`. */
function namesOf(shots: ShotResult[]): string {
  const pages = new Map<string, string>();
  for (const { name } of shots) {
    const [, page = name, width] = /^(.*)(@\d+)$/s.exec(name) ?? [];
    pages.set(page, pages.has(page) ? `${pages.get(page)} ${width}` : name);
  }
  const rest = pages.size - MOST_PAGES;
  return [...pages.values()].slice(0, MOST_PAGES).join(', ') + (rest > 0 ? ` and ${count(rest, 'more page')}` : '');
}
