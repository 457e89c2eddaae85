import colors from 'picocolors';
import { count, duration, firstFew, indent, printable } from '../../support/host/text.js';
import { describeCounts, describeOrphans, describeOtherRenderers } from '../../support/runs/describe.js';
import type { RunFolder } from '../../support/runs/folder.js';
import { groupByCause } from '../../support/runs/groups.js';
import { isApprovable, type RunRecord } from '../../support/runs/record.js';
import { failureParagraphs } from './failure-report.js';
import { errorLine, type JsonDocument } from './output.js';

const MOST_NEW_NAMES = 12;

/** The record as `--json` prints it, with images as paths. */
export function checkDocument(record: RunRecord, run: RunFolder): JsonDocument {
  const { id, error, renderer, against, orphans } = record;
  const shots = record.shots.map((shot) => ({ ...shot, images: run.imageFiles(shot.images) }));
  const groups = groupByCause(record.shots).map((group) => ({
    id: group.id,
    shots: group.shots.map(({ name }) => name),
    explained: group.explained.map(({ name }) => name),
  }));
  return { ok: record.exitStatus === 0, error, run: id, renderer, against, shots, groups, orphans };
}

/** `notes` are paragraphs for just above the verdict. */
export function checkSummary(record: RunRecord, run: RunFolder, notes: string[] = []): string {
  if (record.error) return errorLine(record.error);
  const { shots } = record;
  const verdict = record.exitStatus === 0 ? colors.green('passed') : colors.red('failed');
  return [
    ...failureParagraphs(record, run),
    newShotsParagraph(record),
    ...[describeOtherRenderers(record), describeOrphans(record.orphans), nextStep(record), ...notes].map(
      (text) => text && printable(text),
    ),
    `${verdict}  ${describeCounts(shots)}  ${colors.dim(duration(record.durationMs ?? 0))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function newShotsParagraph({ shots, against }: RunRecord): string | undefined {
  const added = shots.filter(({ outcome }) => outcome === 'new');
  if (added.length === 0) return undefined;
  const names = added.map(({ name, message }) => (message ? `${name}: ${message}` : name));
  const since = against ? ` since ${printable(against.rev)}` : ', with no golden yet';
  const heading = `${count(added.length, 'shot is', 'shots are')} ${colors.yellow('new')}${since}:`;
  return `${heading}\n${indent(printable(firstFew(names, MOST_NEW_NAMES).join('\n')))}`;
}

function nextStep({ shots, headed, against }: RunRecord): string | undefined {
  if (shots.length === 0) return 'No shot was taken, so nothing was checked. Look at `pages` and --shard.';
  if (!shots.some(isApprovable)) return undefined;
  if (against) return 'Look at the changes with: npx paintproof review';
  if (headed) return 'A headed run yields no goldens. Run it without HEADED to approve.';
  return 'If the images are right: npx paintproof approve --all';
}
