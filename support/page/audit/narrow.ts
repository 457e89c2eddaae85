import { areaOf } from '../../image/geometry.js';
import { type Box, isPage, isShut, within } from './layout.js';
import { itemsOf, linesOf } from './lines.js';
import { placeFinder } from './place.js';
import { nameOf, type Suspect, wholeOf } from './suspect.js';

/** What is compared of an element across widths. */
interface Shape {
  box: Box;
  place: string;
  /** How many items each of its lines holds. */
  lines: number[];
}
/** By place in the tree, since a script may make its elements anew at each width. */
export type Shapes = Map<string, Shape>;

/** A smaller jump, in pixels and as a share of the element's size, passes unnoticed. */
const LEAST_JUMP = { pixels: 24, share: 0.2 };

export function shapesOf(boxes: Box[]): Shapes {
  const isShown = (box: Box): boolean => box.isVisible && !isShut(box.clips) && areaOf(within(box.clips, box.rect)) > 4;
  const placeOf = placeFinder();
  return new Map(
    boxes.filter(isShown).map((box) => {
      const place = placeOf(box.element);
      const lines = linesOf(itemsOf(box).filter(({ display }) => display !== 'inline')).map(({ length }) => length);
      return [place, { box, place, lines }];
    }),
  );
}

/** The one place where this layout differs most from both of its neighbours. */
export function narrowLayouts(here: Shapes, below: Shapes, above: Shapes): Suspect[] {
  const oddities = [...vanished(here, below, above), ...doubled(here, below, above)];
  for (const [place, shape] of here) {
    const [before, after] = [below.get(place), above.get(place)];
    const how = isPage(shape.box) ? undefined : oddityOf(shape, before, after);
    if (how) oddities.push({ box: shape.box, how });
  }
  return oddities.map(({ box, how, isAbsent }) => ({
    key: 'narrow-range',
    site: box,
    rule: 'narrow-range',
    doubt: 'none',
    depth: Number.MAX_SAFE_INTEGER - box.order,
    subject: wholeOf(box),
    named: [box],
    culprits: [box],
    proof: isAbsent ? 'absent' : 'painted',
    region: box.rect,
    describe: () => `${nameOf(wholeOf(box))} ${how}.`,
  }));
}

interface Oddity {
  box: Box;
  how: string;
  isAbsent?: boolean;
}

function oddityOf(shape: Shape, before: Shape | undefined, after: Shape | undefined): string | undefined {
  if (!before && !after) return 'is shown at these widths alone';
  if (!before || !after) return undefined;
  const breaksOf = ({ lines }: Shape): string => lines.join();
  const countOf = ({ lines }: Shape): number => lines.reduce((sum, items) => sum + items, 0);
  const isRearranged = [before, after].every(
    (side) => countOf(side) === countOf(shape) && breaksOf(side) !== breaksOf(shape),
  );
  if (isRearranged) return 'is arranged as it is at no width on either side';
  const { rect } = shape.box;
  const jumps = (measure: (box: Box) => number, size: number): boolean => {
    const [value, a, b] = [measure(shape.box), measure(before.box), measure(after.box)];
    return (
      Math.max(Math.min(a, b) - value, value - Math.max(a, b)) > Math.max(LEAST_JUMP.pixels, LEAST_JUMP.share * size)
    );
  };
  if (shape.box.display === 'inline') return undefined;
  if (jumps((box) => box.rect.width, rect.width) || jumps((box) => box.rect.height, rect.height * 2))
    return 'has a size that it has at no width on either side';
  return jumps((box) => box.rect.x, rect.width) ? 'is in a place that it has at no width on either side' : undefined;
}

function onlyIn(side: Shapes, opposite: Shapes): Shape[] {
  return [...side.values()].filter(({ place }) => !opposite.has(place));
}

function vanished(here: Shapes, below: Shapes, above: Shapes): Oddity[] {
  const gone = onlyIn(below, here).filter(({ place }) => above.has(place));
  return gone.slice(0, 1).map(({ box }) => ({ box, how: 'is missing at these widths alone', isAbsent: true }));
}

/** How far up the tree two versions of one thing may part. */
const KINSHIP = 3;

function ancestorPlace({ place }: Shape, levels: number): string {
  return place
    .split('/')
    .slice(0, -1 - levels)
    .join('/');
}

function outermost(shapes: Shape[]): Shape[] {
  const boxes = new Set(shapes.map(({ box }) => box));
  return shapes.filter(({ box }) => !box.parent || !boxes.has(box.parent));
}

/** A narrow and a wide version of one thing, such as a menu, of which both or neither are shown here. */
function doubled(here: Shapes, below: Shapes, above: Shapes): Oddity[] {
  const [narrow, wide] = [outermost(onlyIn(below, above)), outermost(onlyIn(above, below))];
  return wide.flatMap((version) => {
    const shown = here.get(version.place);
    for (let levels = 1; levels <= KINSHIP; levels++) {
      const twins = narrow.filter(({ place }) => place.startsWith(`${ancestorPlace(version, levels)}/`));
      const [twin] = twins;
      if (!twin) continue;
      if (twins.some(({ place }) => here.has(place) !== (shown !== undefined))) return [];
      const other = `${nameOf(wholeOf(twin.box))}, which stands in for it when narrower`;
      return shown
        ? { box: shown.box, how: `is shown together with ${other}` }
        : { box: version.box, how: `is missing, and so is ${other}`, isAbsent: true };
    }
    return [];
  });
}
