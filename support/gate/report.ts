import path from 'node:path';
import { markdownTable } from 'markdown-table';
import { markdownText } from '../host/markdown.js';
import { columns, duration, firstFew, indent, printable } from '../host/text.js';
import type { AccountedSkip } from '../skips/account.js';
import { describeSkips, skipsMarkdown } from '../skips/table.js';
import { type Drift, hasFailed, type LaneResult, type Summary } from './record.js';
import { describeSubject } from './subject.js';

const HEAD = ['Lane', 'Result', 'Time', 'Why'];
const MOST_FILES_OF_A_KIND = 20;

const MEANINGS: Record<Drift['kind'], string> = {
  stale: 'the generator now writes other bytes',
  'hand-edited': 'changed, though the generator writes what it did',
  missing: 'expected, but not there',
  unexpected: 'written by the generator, but not in the revision',
  different: 'declared identical',
  'undeclared copy': 'the same bytes, in no group',
};

/** The last line is always the count of lanes. */
export function describeRun(summary: Summary, cwd: string): string {
  const { lanes, folder } = summary;
  const amount = (test: (lane: LaneResult) => boolean): number => lanes.filter(test).length;
  const [passed, skipped] = ['passed', 'skipped'].map((wanted) => amount(({ outcome }) => outcome === wanted));
  const ending = [
    ...remarks(summary),
    `Logs and summary.json: ${path.relative(cwd, folder)}`,
    headline(summary),
    `${passed} passed, ${amount(hasFailed)} failed, ${skipped} skipped`,
  ];
  const parts = [
    lanes.length > 0 && columns([HEAD, ...lanes.map(rowOf)]),
    ...lanes.filter(hasDetails).map((lane) => `${lane.name}: ${lane.reason}\n${indent(details(lane))}`),
    describeSkips(skipsOf(lanes)),
    ending.join('\n'),
  ];
  return printable(parts.filter(Boolean).join('\n\n'));
}

export function runMarkdown(summary: Summary): string {
  const { lanes } = summary;
  return [
    `### ${markdownText(headline(summary))}`,
    markdownTable([HEAD, ...lanes.map((lane) => rowOf(lane).map(markdownText))]),
    ...lanes
      .filter(hasDetails)
      .map((lane) => `${markdownText(lane.name)}:\n\n${indent(printable(details(lane)), '    ')}`),
    ...remarks(summary).map(markdownText),
    skipsMarkdown(skipsOf(lanes)),
  ].join('\n\n');
}

function headline({ ok, lanes, subject, overrides }: Summary): string {
  const noneRan = !ok && !lanes.some(hasFailed) ? ': no lane ran' : '';
  const swapped = overrides.length > 0 ? ', with overrides' : '';
  return `The gate ${ok ? 'passed' : 'FAILED'} for ${describeSubject(subject)}${swapped}${noneRan}.`;
}

function remarks({ overrides, notRun, notes, lanes, folder }: Summary): string[] {
  const mended = lanes.some(({ outcome, drift }) => outcome === 'passed' && drift);
  return [
    ...overrides.map(
      ({ path, kind, source }) =>
        `Override: ${path} came from the ${kind} ${source}, so the verdict is not remembered.`,
    ),
    ...(notRun.length > 0 ? [`Not run: ${notRun.join(', ')}.`] : []),
    ...notes,
    ...(mended ? [`The files that --write replaced or deleted are kept in ${path.join(folder, 'replaced')}.`] : []),
  ];
}

function rowOf(lane: LaneResult): string[] {
  const { name, outcome, durationMs, reason = '' } = lane;
  return [name, hasFailed(lane) ? outcome.toUpperCase() : outcome, duration(durationMs), reason];
}

function skipsOf(lanes: LaneResult[]): AccountedSkip[] {
  return lanes.flatMap(({ skips = [] }) => skips);
}

function hasDetails(lane: LaneResult): boolean {
  return details(lane) !== '';
}

function details({ errors = [], drift = [], output, fix }: LaneResult): string {
  return [
    ...errors.flatMap(({ file, line, message, lastChange }) => [
      `${file}:${line} ${message}`,
      ...(lastChange ? [`  ${lastChange}`] : []),
    ]),
    ...Object.entries(MEANINGS).flatMap(([kind, meaning]) => {
      const files = drift
        .filter((entry) => entry.kind === kind)
        .map(({ path, other }) => (other ? `${path} and ${other}` : path));
      return files.length > 0
        ? [`${kind} (${meaning}):`, indent(firstFew(files, MOST_FILES_OF_A_KIND).join('\n'))]
        : [];
    }),
    ...(output ? ['Its output ended with:', indent(output.replace(/^(.{300}).+$/gm, '$1...'))] : []),
    ...(fix ? ['To mend it:', indent(fix)] : []),
  ].join('\n');
}
