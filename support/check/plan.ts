import type { ShotResult } from '../runs/record.js';
import { byShotName } from '../runs/record.js';
import type { Subject } from '../shots/judge.js';
import { cameraFor } from './camera.js';
import { type NamedPage, storedPath } from './naming.js';
import { findPages } from './pages.js';
import { inShard, type Shard } from './shard.js';
import type { Site } from './site.js';
import { inStretches } from './stretches.js';
import { DEFAULT_WIDTHS } from './visit.js';

export interface Selection {
  pages?: string[];
  widths?: number[];
  shard?: Shard;
}

export interface PlannedShot {
  name: string;
  page: NamedPage;
  width: number;
}

export async function planShots(site: Site, selection: Selection): Promise<PlannedShot[]> {
  const shots = (await findPages(site, selection.pages)).flatMap((page) => {
    const widths = new Set(selection.widths ?? page.widths ?? site.config.widths ?? DEFAULT_WIDTHS);
    return [...widths].map((width) => ({ name: `${page.name}@${width}`, page, width }));
  });
  // By width, because a tab is used again only at the size that it has.
  return inShard(
    shots.sort((a, b) => a.width - b.width),
    selection.shard,
  );
}

export async function judgeAll(
  site: Site,
  planned: PlannedShot[],
  judge: (subject: Subject) => Promise<ShotResult>,
  onShot: (shot: ShotResult, done: number, total: number) => void,
): Promise<ShotResult[]> {
  const shots: ShotResult[] = [];
  await inStretches(planned, site.workers, async ({ name, page, width }) => {
    const { path, tolerance, allowBlank = page.element !== undefined } = page;
    const shot = await judge({
      name,
      page: storedPath(path),
      width,
      camera: cameraFor(site, page, width),
      tolerance,
      allowBlank,
    });
    onShot(shot, shots.push(shot), planned.length);
  });
  return shots.sort(byShotName);
}
