import path from 'node:path';
import colors from 'picocolors';
import { describeFinding, describeRange } from '../../support/audit/describe.js';
import type { SharedFinding } from '../../support/audit/finding.js';
import type { AuditOutcome } from '../../support/audit/outcome.js';
import { shellQuote } from '../../support/host/process.js';
import { count, duration, indent, printable } from '../../support/host/text.js';
import type { RunFolder } from '../../support/runs/folder.js';
import type { RunRecord } from '../../support/runs/record.js';
import { errorLine, type JsonDocument } from './output.js';

export function auditDocument(record: RunRecord, run: RunFolder, outcome: AuditOutcome): JsonDocument {
  const withFile = (finding: SharedFinding): object => ({ ...finding, picture: run.imageFile(finding.picture) });
  const { fresh, known, mended, pages } = outcome;
  const { exitStatus, id, error } = record;
  return {
    ok: exitStatus === 0,
    run: id,
    error,
    findings: fresh.map(withFile),
    known: known.map(withFile),
    mended,
    pages,
  };
}

/** `written` is the baseline's file, when the run has rewritten it. */
export function auditSummary(record: RunRecord, run: RunFolder, outcome: AuditOutcome, written?: string): string {
  if (record.error) return errorLine(record.error);
  const { fresh, known, mended, errors, pages } = outcome;
  const paragraphs = [
    ...fresh.map((finding) => findingText(finding, run)),
    ...mended.map(
      ({ page, rule, widths, where }) =>
        `${colors.green('mended')} ${printable(`${rule} ${page} ${describeRange(widths)}\n${indent(where)}`)}`,
    ),
    ...errors.map(({ page, error = '' }) => `${colors.red('error')} ${printable(`${page}\n${indent(error)}`)}`),
  ];
  const totals = [
    fresh.length > 0
      ? count(fresh.length, known.length > 0 ? 'new fault' : 'fault')
      : known.length > 0
        ? 'No new fault'
        : 'No fault',
    known.length > 0 && `${known.length} known`,
    mended.length > 0 && `${mended.length} mended`,
    errors.length > 0 && `${count(errors.length, 'page')} not audited`,
  ].filter(Boolean);
  const total = `${totals.join(', ')} in ${count(pages.length, 'page')} (${duration(record.durationMs ?? 0)})`;
  const advice = written ? [`Wrote ${printable(written)}. Commit it.`] : adviceFor(record, outcome);
  return [...paragraphs, [total, ...advice].join('\n')].join('\n\n');
}

function findingText(finding: SharedFinding, run: RunFolder): string {
  const { rule, widths, pages, page, picture } = finding;
  const others = pages.length > 1 ? ` and ${count(pages.length - 1, 'more page')}` : '';
  const lines = [...describeFinding(finding), path.relative(process.cwd(), run.imageFile(picture))];
  return `${colors.red(rule)} ${printable(`${page}${others}, ${describeRange(widths)}\n${indent(lines.join('\n'))}`)}`;
}

function adviceFor({ args = [] }: RunRecord, { fresh, mended }: AuditOutcome): string[] {
  const lasting = args.filter(
    (arg, index) => !/^--(shard|widths)/.test(arg) && !/^--(shard|widths)$/.test(args[index - 1] ?? ''),
  );
  const update = ['npx paintproof audit', ...lasting.map(shellQuote), '--update-baseline'].join(' ');
  if (fresh.length > 0) return ['See them: npx paintproof review', printable(`Accept them for now: ${update}`)];
  return mended.length > 0 ? [printable(`Take what is mended out of the baseline: ${update}`)] : [];
}
