import { createHash } from 'node:crypto';
import type { History, RunView, ShotDetail } from './api.js';
import { historyOf } from './history.js';
import type { Library, OpenRun } from './library.js';
import { type Assets, pageStart } from './page.js';
import { imageOf, orphanDetail, viewOf } from './run-view.js';
import { markdownSummary } from './summary.js';

/** What a saved report holds in place of the API. */
export interface SavedReport {
  version: 1;
  run: RunView;
  shots: ShotDetail[];
  history: History;
  summary: string;
}

/** One HTML file, in pieces, since its images may be more than a string can hold. It depends on no clock. */
export async function reportOf(library: Library, run: OpenRun, assets: Assets): Promise<AsyncIterable<string>> {
  const view = { ...(await viewOf(run)), rerun: undefined };
  const orphans = view.groups.find(({ outcome }) => outcome === 'orphaned')?.shots ?? [];
  const shots = [...run.record.shots, ...orphans.map(orphanDetail)];
  const history = await historyOf(library, run);
  return pieces(run, { version: 1, run: view, shots, history, summary: markdownSummary(view) }, assets);
}

async function* pieces(run: OpenRun, report: SavedReport, { script, style }: Assets): AsyncIterable<string> {
  const policy = `default-src 'none'; img-src data:; connect-src data:; script-src ${hashSource(script)}; style-src ${hashSource(style)}`;
  yield pageStart(`<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`);
  yield `<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>\n`;
  for (const id of imagesIn(report)) {
    // The viewer says so where an image is missing, as it does in the service.
    const png = await imageOf(run, id).catch(() => undefined);
    if (png) yield `<script type="text/plain" id="image-${id}">${png.toString('base64')}</script>\n`;
  }
  yield `<script>${script}</script>\n`;
}

function imagesIn({ run, shots }: SavedReport): Set<string> {
  return new Set([
    ...shots.flatMap(({ images }) => Object.values(images)),
    ...run.entryLists.flatMap(({ entries }) => entries.flatMap(({ images }) => images)),
  ]);
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
