import path from 'node:path';
import colors from 'picocolors';
import { count, duration, indent, printable } from '../../support/host/text.js';
import { describeCounts, describeOrphans, describeOtherRenderers, describeShot } from '../../support/runs/describe.js';
import type { RunFolder } from '../../support/runs/folder.js';
import { isApprovable, isPassing, type RunRecord, type ShotResult } from '../../support/runs/record.js';

const MOST_NEW_NAMES = 12;

/** The record as `--json` prints it, with images as paths. */
export function checkDocument(record: RunRecord, run: RunFolder): { ok: boolean } & Record<string, unknown> {
  const { id, error, renderer, orphans } = record;
  const shots = record.shots.map((shot) => ({
    ...shot,
    images: Object.fromEntries(Object.entries(shot.images).map(([role, image]) => [role, run.imageFile(image)])),
  }));
  return { ok: record.exitStatus === 0, error, run: id, renderer, shots, orphans };
}

export function checkSummary(record: RunRecord, run: RunFolder): string {
  if (record.error) return `${colors.red('error:')} ${printable(record.error)}`;
  const { shots } = record;
  const failures = shots.filter((shot) => !isPassing(shot) && shot.outcome !== 'new');
  const verdict = record.exitStatus === 0 ? colors.green('passed') : colors.red('failed');
  return [
    ...failures.map((shot) => shotParagraph(shot, run)),
    newShotsParagraph(shots.filter(({ outcome }) => outcome === 'new')),
    ...[describeOtherRenderers(record), describeOrphans(record.orphans), nextStep(record)].map(
      (text) => text && printable(text),
    ),
    `${verdict}  ${describeCounts(shots)}  ${colors.dim(duration(record.durationMs ?? 0))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function shotParagraph(shot: ShotResult, run: RunFolder): string {
  const diff = shot.images.diff && colors.dim(`diff: ${path.relative('.', run.imageFile(shot.images.diff))}`);
  const lines = [...describeShot(shot).map(printable), diff].filter(Boolean);
  return `${colors.bold(printable(shot.name))} ${colors.red(shot.outcome)}\n${indent(lines.join('\n'))}`;
}

function newShotsParagraph(shots: ShotResult[]): string | undefined {
  if (shots.length === 0) return undefined;
  const names = shots.slice(0, MOST_NEW_NAMES).map(({ name }) => printable(name));
  const rest = shots.length > names.length ? [`and ${shots.length - names.length} more`] : [];
  const heading = `${count(shots.length, 'shot is', 'shots are')} ${colors.yellow('new')}, with no golden yet:`;
  return `${heading}\n${indent([...names, ...rest].join('\n'))}`;
}

function nextStep({ shots, headed }: RunRecord): string | undefined {
  if (shots.length === 0) return 'No shot was taken, so nothing was checked. Look at `pages` and --shard.';
  if (!shots.some(isApprovable)) return undefined;
  if (headed) return 'A headed run yields no goldens. Run it without HEADED to approve.';
  return 'If the images are right: npx paintproof approve --all';
}
