import { areaOf, type Rect } from '../image/geometry.js';
import type { Cause, Subject } from '../page/sight/types.js';
import { causesOf } from './blame.js';
import { isPlainlySeen } from './glance.js';
import { drawPicture } from './picture.js';
import { countOf } from './raster.js';
import type { Scene } from './scene.js';
import { type Tally, tally } from './share.js';
import { type SightOptions, withScene } from './staging.js';
import { type Target, withChain } from './target.js';
import { isNegligible } from './tolerance.js';

/** What every measurement reports. */
export interface Finding {
  /** One sentence, such as `62% of td.kind is seen: covered by span.chip (position: relative)`. */
  summary: string;
  /** The weightiest first. Their rectangles are in CSS pixels from the top left of the page's document. */
  causes: Cause[];
  picture?: Buffer;
}

export interface Sight extends Finding {
  /** `unknown` when the page would not hold still. An element that does not exist is `unseen`. */
  verdict: 'seen' | 'partial' | 'unseen' | 'unknown';
  /** How much of what it would paint unobstructed reaches the screen: 1 when seen, 0 when unseen. */
  share: number;
  /** Where it paints, or would, in CSS pixels from the top left of the page's document. */
  area?: Rect;
}

export const MISSING: Finding = {
  summary: 'no element matches',
  causes: [{ kind: 'not-rendered', text: 'no element matches' }],
};

export function undecided(reason: string): Finding & { verdict: 'unknown' } {
  return {
    verdict: 'unknown',
    summary: `no verdict is possible: ${reason}`,
    causes: [{ kind: 'unknown', text: reason }],
  };
}

export function unknownSight(reason: string): Sight {
  return { ...undecided(reason), share: 0 };
}

/** How much of an element a reader can see now, judged by pixels. It neither waits nor scrolls. */
export function measureSight(target: Target, options: SightOptions = {}): Promise<Sight> {
  return withChain(
    target,
    async (chain): Promise<Sight> => {
      if (!chain) return { ...MISSING, verdict: 'unseen', share: 0 };
      const examine = async (scene: Scene): Promise<Sight> => (await examineSight(scene, 'element', options)).sight;
      return withScene(chain, { ...options, subject: 'element' }, examine, unknownSight);
    },
    unknownSight,
  );
}

/** `counted` is missing when the verdict needed no count of pixels. */
export async function examineSight(
  scene: Scene,
  subject: Subject,
  options: SightOptions,
): Promise<{ sight: Sight; counted?: Tally }> {
  const { area, shot } = scene;
  const name = `${subject === 'text' ? 'the text of ' : ''}${scene.subject.survey.name}`;
  const seen: Sight = { verdict: 'seen', share: 1, area, causes: [], summary: `all of ${name} is seen` };
  const plain = areaOf(shot) > 0 ? await scene.capture('plain') : undefined;
  if (plain && subject === 'element' && (await isPlainlySeen(scene, plain))) return { sight: seen };

  const counted = plain && (await tally(scene, subject, plain));
  const isUnseen = !counted || countOf(counted.noticed) === 0;
  if (!isUnseen && isNegligible(scene, counted)) return { sight: seen, counted };

  const share = isUnseen ? 0 : 1 - (countOf(counted.lost) + counted.atEdge + counted.beyond) / counted.total;
  const causes = options.blame === false ? [] : await causesOf(scene, counted, isUnseen);
  const amount = isUnseen ? 'none' : `${Math.min(99, Math.max(1, Math.round(share * 100)))}%`;
  const summary = [`${amount} of ${name} is seen`, [...new Set(causes.map(({ text }) => text))].join('; ')]
    .filter(Boolean)
    .join(': ');
  const fault = counted && { area: shot, mask: counted.lost };
  const picture = options.picture ? await drawPicture(scene, { fault, cutOff: true, causes }) : undefined;
  return { sight: { verdict: isUnseen ? 'unseen' : 'partial', share, area, causes, summary, picture }, counted };
}
