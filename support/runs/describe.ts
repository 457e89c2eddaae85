import { describeRenderer, rendererId } from '../browser/renderer.js';
import { count } from '../host/text.js';
import type { Difference } from '../image/compare.js';
import { describeCause } from './describe-cause.js';
import type { Outcome, RunRecord, ShotResult } from './record.js';
import type { Counts } from './verdict-entry.js';

function describeDifference({ before, after, pixels, largestStep }: Difference): string {
  const isResized = before.width !== after.width || before.height !== after.height;
  return [
    isResized ? `${before.width}x${before.height} -> ${after.width}x${after.height}` : '',
    `${count(pixels, 'pixel differs', 'pixels differ')}`,
    largestStep > 0 ? `largest channel step ${largestStep}` : '',
  ]
    .filter(Boolean)
    .join(', ');
}

const MOST_CAUSES = 5;

/** The lines under a shot's name, in the terminal and in a matcher's failure. */
export function describeShot({ message, difference, outcome, causes, consequences = [] }: ShotResult): string[] {
  const rest = causes.length - MOST_CAUSES;
  return [
    message,
    ...causes.slice(0, MOST_CAUSES).map(describeCause),
    rest > 0 ? `and ${count(rest, 'smaller cause')}` : undefined,
    ...consequences,
    difference && outcome === 'changed' ? describeDifference(difference) : undefined,
  ].flatMap((text) => text?.split('\n') ?? []);
}

/** One paragraph for the whole run, or nothing when every differing golden came from this renderer. */
export function describeOtherRenderers({ shots, renderer }: Pick<RunRecord, 'shots' | 'renderer'>): string | undefined {
  const others = shots.flatMap(({ goldenRenderer }) => goldenRenderer ?? []);
  if (!renderer || others.length === 0) return undefined;
  const distinct = [...new Map(others.map((other) => [rendererId(other), describeRenderer(other)])).values()];
  return [
    `${count(others.length, 'differing golden')} came from another renderer, so the page may not be at fault.`,
    `  goldens:  ${distinct.join('; ')}`,
    `  this run: ${describeRenderer(renderer)}`,
    'There are three ways out (docs/baselines.md):',
    "  keep a golden set per renderer: baseline: { otherRenderer: 'own-set' } in paintproof.config.ts",
    "  approve CI's run: download its run folder or zip, then npx paintproof review RUN.zip",
    '  compare with a revision drawn on this machine: add --against main',
  ].join('\n');
}

const OUTCOME_ORDER: Outcome[] = ['same', 'changed', 'new', 'unstable', 'error', 'skipped'];

export function describeCounts(shots: ShotResult[]): string {
  const counts = OUTCOME_ORDER.map((outcome) => [shots.filter((shot) => shot.outcome === outcome).length, outcome]);
  const parts = counts.filter(([amount]) => amount).map((pair) => pair.join(' '));
  return [count(shots.length, 'shot'), parts.join(', ')].filter(Boolean).join(': ');
}

export function describeOrphans(orphans: string[] = []): string | undefined {
  if (orphans.length === 0) return undefined;
  return [
    `${count(orphans.length, 'orphaned golden')}, which no shot uses:`,
    ...orphans.map((name) => `  ${name}`),
    'Delete them with: npx paintproof approve --prune',
  ].join('\n');
}

/** Scripts read this line, so it has no colour and no thousands separator. */
export function countsLine({ passed, failed, skipped }: Counts): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}
