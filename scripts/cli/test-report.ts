import { addToJobSummary, markdownText } from '../../support/host/markdown.js';
import { count, firstFew, indent, printable } from '../../support/host/text.js';
import { countsLine } from '../../support/runs/describe.js';
import { describeBypasses } from '../../support/skips/bypasses.js';
import { currentJob } from '../../support/skips/components.js';
import { describeSkips, skipsMarkdown } from '../../support/skips/table.js';
import type { TestOutcome } from '../../support/verdict/test-run.js';
import { checkDocument } from './check-report.js';
import { failureLines, type JsonDocument, printJson } from './output.js';

const MOST_LISTED = 30;

export async function printOutcome(outcome: TestOutcome, { json = false }): Promise<void> {
  const summary = testSummary(outcome);
  outcome.recorded?.[1].log('test', `${printable(summary)}\n`);
  await addToJobSummary(testMarkdown(outcome));
  if (json) printJson(testDocument(outcome));
  else if (outcome.report?.ownsStdout) console.error(`\n${summary}`);
  else console.log(`\n${summary}`);
}

function testSummary(outcome: TestOutcome): string {
  const { notes, assertedNothing, unscanned, skips, unusedSkips, bypasses } = outcome;
  const paragraphs = [
    ...notes,
    list(`${count(assertedNothing.length, 'test')} asserted nothing:`, assertedNothing),
    list('These files could not be scanned for test.skip, test.fixme and test.only:', unscanned),
    describeSkips(skips, unusedSkips),
    describeBypasses(bypasses, currentJob()),
  ];
  const ending = [...failureLines(outcome), countsLine(outcome.counts)];
  return [...paragraphs.flatMap((text) => (text ? printable(text) : [])), ending.join('\n')].join('\n\n');
}

function list(heading: string, items: string[]): string | undefined {
  return items.length > 0 ? `${heading}\n${indent(firstFew(items, MOST_LISTED).join('\n'))}` : undefined;
}

function testMarkdown(outcome: TestOutcome): string {
  const { exitStatus, problems, error, notes, skips, unusedSkips } = outcome;
  return [
    `## paintproof test ${exitStatus === 0 ? 'passed' : 'failed'}: ${countsLine(outcome.counts)}`,
    ...[...problems, error ?? '', ...notes].map(markdownText),
    skipsMarkdown(skips, unusedSkips),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function testDocument(outcome: TestOutcome): JsonDocument {
  const { exitStatus, error, counts, problems, assertedNothing, report, recorded } = outcome;
  return {
    ...(recorded ? checkDocument(...recorded) : { shots: [] }),
    ok: exitStatus === 0,
    error,
    ...counts,
    problems,
    tests: report?.tests.map(({ name, project, outcome }) => ({ name, project, outcome })) ?? [],
    skips: outcome.skips.map(({ allowance, ...skip }) => ({ ...skip, owner: allowance?.owner })),
    bypasses: outcome.bypasses.map(({ component, place }) => ({ component, place })),
    unusedSkips: outcome.unusedSkips.map((entry) => ({ ...entry, test: entry.test?.toString() })),
    assertedNothing,
  };
}
