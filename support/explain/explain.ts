import { describeRenderer, type Renderer } from '../browser/renderer.js';
import { elementsInRegions } from '../capture/moving.js';
import type { Shot } from '../capture/shot.js';
import type { DiffPicture } from '../image/diff-picture.js';
import { areaOf } from '../image/geometry.js';
import type { RunFolder } from '../runs/folder.js';
import type { Cause } from '../runs/record.js';
import type { Comparison } from './attribute.js';
import { causesOf, plainCause } from './causes.js';
import { compareLayouts } from './compare-layouts.js';
import { describeShift } from './consequences.js';
import { keyOf } from './edits.js';
import { inTime, type Layout, layoutModule, storedLayout } from './layout.js';
import { compareRows } from './row-shifts.js';
import { addSources } from './trace.js';

export interface Explanation {
  causes: Cause[];
  consequences: string[];
  picture: DiffPicture;
}

export interface ChangedShot {
  /** Its page is live, and `layout` was read from it last. */
  shot: Shot;
  layout?: Layout;
  golden: Buffer;
  images: Comparison;
  /** Set when they differ. */
  renderers?: { before: Renderer; after: Renderer };
  run: RunFolder;
  /** Takes a failure that left the explanation poorer. None changes the outcome. */
  onTrouble: (error: unknown) => undefined;
}

const MOST_REGIONS = 3;
const MOST_SHIFTS = 3;

export async function explain(changed: ChangedShot): Promise<Explanation> {
  const explanation = (await fromLayouts(changed).catch(changed.onTrouble)) ?? (await fromPixels(changed));
  const { renderers } = changed;
  if (!renderers) return explanation;
  const isStray = ({ kind, note, after }: Cause): boolean =>
    (kind === 'unexplained' && !note) || (kind === 'image' && !after);
  const pixels = explanation.causes.filter(isStray).reduce((sum, cause) => sum + cause.pixels, 0);
  const [before, after] = [describeRenderer(renderers.before), describeRenderer(renderers.after)];
  const renderer = plainCause('renderer', before + after, { before, after, pixels });
  const others = explanation.causes.filter((cause) => !isStray(cause));
  const place = others.findLastIndex(
    (cause) => cause.kind === 'resource' || (cause.kind !== 'unexplained' && cause.pixels > pixels),
  );
  return { ...explanation, causes: others.toSpliced(place + 1, 0, renderer) };
}

async function fromLayouts({
  shot,
  layout,
  golden,
  images,
  run,
  onTrouble,
}: ChangedShot): Promise<Explanation | undefined> {
  const earlier = storedLayout(golden);
  if (!earlier || !layout || earlier.scale !== layout.scale) return undefined;
  const { picture, consequences, ...findings } = compareLayouts(earlier, layout, images);
  const inUse = new Set(layout.rules.map(keyOf));
  const lost = new Set([...findings.pixels.keys()].flatMap(({ edit }) => (edit?.lost ? keyOf(edit.lost) : [])));
  const unused = [...lost].filter((key) => !inUse.has(key));
  const deleted = unused.length > 0 ? await layoutModule.call(shot.page, 'missingRules', unused) : [];
  const ranked = causesOf(findings, new Set(deleted));
  await inTime(shot.page, addSources(shot.page, ranked, run)).catch(onTrouble);
  return { causes: ranked.map(({ cause }) => cause), consequences, picture };
}

async function fromPixels({ shot, images, onTrouble }: ChangedShot): Promise<Explanation> {
  const { picture, regions, shifts } = compareRows(images.before, images.after);
  const note = 'there is no layout record to compare';
  const causes: Cause[] = [];
  for (const region of regions.toSorted((a, b) => areaOf(b) - areaOf(a)).slice(0, MOST_REGIONS)) {
    const [selector] = (await elementsInRegions(shot, [region]).catch(onTrouble)) ?? [];
    const cause =
      causes.find((known) => known.selector === selector) ??
      plainCause('unexplained', selector ?? '', { selector, note });
    if (!causes.includes(cause)) causes.push(cause);
    cause.pixels += picture.changedIn(region);
    cause.boxes.after.push(region);
  }
  const consequences = shifts
    .slice(0, MOST_SHIFTS)
    .map(({ y, by }) => `from y=${y} on, the image moved ${describeShift({ x: 0, y: by / shot.scale })}`);
  return { causes: causes.length > 0 ? causes : [plainCause('unexplained', '', { note })], consequences, picture };
}
