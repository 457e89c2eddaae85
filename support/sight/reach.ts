import type { Point } from '../image/geometry.js';
import { areaOf } from '../image/geometry.js';
import type { Alignment } from '../page/sight/reach.js';
import type { Cause } from '../page/sight/types.js';
import { drawPicture } from './picture.js';
import { countOf, maskOf, samplesOf } from './raster.js';
import type { Scene } from './scene.js';
import { type Approach, rememberScrolling, scrollChain } from './scroll.js';
import { examineSight, type Finding, MISSING, type Sight, undecided, unknownSight } from './seen.js';
import type { Tally } from './share.js';
import { type SightOptions, withScene } from './staging.js';
import { type Chain, inPage, type Target, withChain } from './target.js';

export type ReachOptions = Omit<SightOptions, 'bounds'>;

export interface Reach extends Finding {
  verdict: 'reachable' | 'unreachable' | 'unknown';
  /** How it is seen at the best scroll position. */
  sight: Sight;
  /** Where a click lands on it at that position, in CSS pixels from the viewport's top left. */
  point?: Point;
}

/** A badge on a button's corner does not put it out of reach. */
const ENOUGH = 0.75;
/** The middle is clear of most headers and footers. The rest get past large ones. */
const ALIGNMENTS: Alignment[] = ['if-needed', 0.5, 0.85, 0.15, 1, 0];
const CLICK_SAMPLES = 16;

/**
 * Scrolls to an element as a person with a wheel could, clear of fixed headers, and stays there.
 * It does not scroll what is already seen and can be clicked.
 */
export function scrollToReach(target: Target, options: ReachOptions = {}): Promise<Reach> {
  return withChain(
    target,
    async (chain): Promise<Reach> => {
      if (!chain) return { ...MISSING, verdict: 'unreachable', sight: { ...MISSING, verdict: 'unseen', share: 0 } };
      const tried = new Set<string>();
      let best: { alignment: Alignment; score: number } = { alignment: 'if-needed', score: -1 };
      for (const alignment of ALIGNMENTS) {
        const approach = await scrollChain(chain, alignment);
        const place = JSON.stringify(await chain[0].element.boundingBox());
        if (tried.has(place)) continue;
        tried.add(place);
        const reach = await judge(chain, approach, { blame: false });
        if (reach.verdict === 'reachable' && (reach.sight.verdict === 'seen' || approach.room < 1)) return reach;
        const score = reach.sight.share + Number(reach.verdict === 'reachable');
        if (score > best.score + 0.01) best = { alignment, score };
      }
      return judge(chain, await scrollChain(chain, best.alignment), options);
    },
    unknownReach,
  );
}

/** As `scrollToReach`, but every box is scrolled back afterwards. */
export async function measureReach(target: Target, options: ReachOptions = {}): Promise<Reach> {
  const scrollBack = await rememberScrolling(target);
  try {
    return await scrollToReach(target, options);
  } finally {
    await scrollBack();
  }
}

function judge(chain: Chain, { obstacle, room }: Approach, options: ReachOptions): Promise<Reach> {
  const examine = async (scene: Scene): Promise<Reach> => {
    const { name } = scene.subject.survey;
    const { sight, counted } = await examineSight(scene, 'element', options);
    if (
      sight.verdict === 'unseen' ||
      (room < 1 && counted ? shareOfRoom(scene, counted, room) : sight.share) < ENOUGH
    ) {
      const isCutOff = sight.causes.some(({ kind }) => ['clipped', 'scrolled', 'off-screen'].includes(kind));
      const blockers = obstacle && isCutOff ? [obstacle] : [];
      const summary = [`after scrolling, ${sight.summary}`, ...blockers.map(({ text }) => text)].join('; ');
      return { verdict: 'unreachable', sight, summary, causes: [...sight.causes, ...blockers], picture: sight.picture };
    }
    const { shot } = scene;
    const middle = { x: shot.x + shot.width / 2, y: shot.y + shot.height / 2 };
    const points = [middle, ...samplesOf(shot, counted?.noticed ?? maskOf(shot, () => true), CLICK_SAMPLES)];
    await scene.takeBack();
    const misses = await clicksAt(scene, chain, points);
    const landing = points[misses.indexOf(undefined)];
    const point = landing && scene.levels.at(-1)?.fromPage(landing);
    if (point)
      return {
        verdict: 'reachable',
        sight,
        point,
        causes: [],
        summary: `${name} can be scrolled to, seen and clicked`,
      };
    const causes = misses.slice(0, 1) as Cause[];
    const picture = options.picture ? await drawPicture(scene, { causes }) : undefined;
    return { verdict: 'unreachable', sight, causes, picture, summary: `${name} is seen, but ${causes[0]?.text}` };
  };
  return withScene(chain, { subject: 'element' }, examine, unknownReach);
}

/** For an element too large to be seen at once: how much of the room it fills, less what is covered there. */
function shareOfRoom({ shot, area }: Scene, { lost, total, beyond, atEdge }: Tally, room: number): number {
  const filled = Math.min(1, areaOf(shot) / (areaOf(area) * room));
  return filled * (1 - countOf(lost) / (total - beyond - atEdge));
}

function unknownReach(reason: string): Reach {
  return { ...undecided(reason), sight: unknownSight(reason) };
}

/** For each point, what takes the click instead. A click must get through every frame on its way. */
async function clicksAt(scene: Scene, chain: Chain, points: Point[]): Promise<(Cause | undefined)[]> {
  let misses: (Cause | undefined)[] = [];
  for (const [depth, level] of scene.levels.entries()) {
    const { element } = chain[depth] as Chain[0];
    const found = await inPage.call(
      level.frame,
      'interceptions',
      element,
      points.map((point) => level.fromPage(point)),
    );
    misses = found.map((cause, index) => (cause ? level.placed(cause) : misses[index]));
  }
  return misses;
}
