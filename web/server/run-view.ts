import path from 'node:path';
import { describeRenderer } from '../../support/browser/renderer.js';
import { messageOf } from '../../support/host/errors.js';
import { Decisions } from '../../support/runs/decisions.js';
import { describeOtherRenderers } from '../../support/runs/describe.js';
import { readConfined } from '../../support/runs/golden-files.js';
import { isApprovable, type ShotResult } from '../../support/runs/record.js';
import type { EntryList, ListedShot, RunSummary, RunView, ShotDetail } from './api.js';
import { readEntries } from './entries/read.js';
import { groupShots } from './groups.js';
import { NotFound, type OpenRun } from './library.js';
import { rerunCommand } from './rerun.js';
import { listOrphans, standingOfShot } from './standing.js';

export async function summaryOf(run: OpenRun): Promise<RunSummary> {
  return summarise(run, (await readEntries(run.folder)).entryLists);
}

function summarise({ id, record, isImported }: OpenRun, entryLists: EntryList[]): RunSummary {
  const { command, startedAt, durationMs, exitStatus, error, commit, shard, against } = record;
  const counts: RunSummary['counts'] = record.orphans?.length ? { orphaned: record.orphans.length } : {};
  for (const { outcome } of record.shots) counts[outcome] = (counts[outcome] ?? 0) + 1;
  const renderer = record.renderer && describeRenderer(record.renderer);
  const failedEntries = entryLists.flatMap(({ entries }) => entries).filter(({ failed }) => failed).length;
  const facts = { command, startedAt, durationMs, exitStatus, error, commit, shard, against };
  return { id, ...facts, renderer, isImported, counts, failedEntries };
}

export async function viewOf(run: OpenRun): Promise<RunView> {
  const decisions = await Decisions.read(run.root);
  const shots: Parameters<typeof groupShots>[0] = [];
  for (const shot of run.record.shots)
    shots.push({ listed: await listShot(run, shot, decisions), causes: shot.causes });
  for (const listed of await listOrphans(run, decisions)) shots.push({ listed, causes: [] });

  const { entryLists, unreadable } = await readEntries(run.folder);
  return {
    ...summarise(run, entryLists),
    project: path.basename(run.root),
    notices: [...noticesOf(run), ...unreadable],
    rerun: rerunCommand(run),
    groups: groupShots(shots),
    entryLists,
  };
}

function noticesOf({ record }: OpenRun): string[] {
  return [
    record.exitStatus === null && 'This run has not finished. It is still going, or it was killed.',
    record.headed && 'This run was headed, so its images cannot become goldens.',
    record.against && `It was compared with ${record.against.rev}, not with the goldens, so nothing can be approved.`,
    describeOtherRenderers(record),
  ].filter((notice) => typeof notice === 'string');
}

async function listShot(run: OpenRun, shot: ShotResult, decisions: Decisions): Promise<ListedShot> {
  const { name, outcome, page, width, message, images } = shot;
  const listed = { name, outcome, page, width, message: message?.split('\n')[0], focus: focusOf(shot) };
  if (!isApprovable(shot) || !images.actual) return listed;
  const standing = run.record.against ? undefined : await standingOfShot(run, shot, decisions);
  return { ...listed, image: images.actual, standing };
}

function focusOf({ causes, difference }: ShotResult): ListedShot['focus'] {
  const box = causes[0]?.boxes.after[0] ?? difference?.regions[0];
  if (!box || !difference) return undefined;
  const { width: imageWidth, height: imageHeight } = difference.after;
  return { x: box.x + Math.min(box.width, 400) / 2, y: box.y + Math.min(box.height, 200) / 2, imageWidth, imageHeight };
}

export async function detailOf(run: OpenRun, name: string): Promise<ShotDetail> {
  const shot = run.record.shots.findLast((candidate) => candidate.name === name);
  if (shot) return shot;
  const orphan = (await orphansOf(run)).find((candidate) => candidate.name === name);
  if (orphan) return orphanDetail(orphan);
  throw new NotFound(`This run has no shot "${name}".`);
}

export function orphanDetail({ name, image }: ListedShot): ShotDetail {
  return { name, outcome: 'orphaned', images: { expected: image } };
}

/** An image that the run stored, or the golden of one of its orphans. */
export async function imageOf(run: OpenRun, id: string): Promise<Buffer> {
  try {
    return await run.folder.readImage(id);
  } catch (error) {
    const orphan = (await orphansOf(run)).find(({ image }) => image === id);
    const golden = orphan && (await readConfined(run.goldens, orphan.name));
    if (golden) return golden;
    throw new NotFound(messageOf(error));
  }
}

async function orphansOf(run: OpenRun): Promise<ListedShot[]> {
  return listOrphans(run, await Decisions.read(run.root));
}
