import { areaOf } from '../../image/geometry.js';
import { type Box, isPage, isShut, lineageOf, within } from './layout.js';
import { itemsOf, linesOf } from './lines.js';
import { nameOf, type Suspect, wholeOf } from './suspect.js';

/** What is compared of an element across widths. */
interface Shape {
  box: Box;
  /** The elements on each of its lines. */
  lines: Element[][];
}
export type Shapes = Map<Element, Shape>;

/** A smaller jump, in pixels and as a share of the element's size, passes unnoticed. */
const LEAST_JUMP = { pixels: 24, share: 0.2 };

export function shapesOf(boxes: Box[]): Shapes {
  const isShown = (box: Box): boolean => box.isVisible && !isShut(box.clips) && areaOf(within(box.clips, box.rect)) > 4;
  return new Map(
    boxes.filter(isShown).map((box) => {
      const lines = linesOf(itemsOf(box).filter(({ display }) => display !== 'inline'));
      return [box.element, { box, lines: lines.map((line) => line.map(({ element }) => element)) }];
    }),
  );
}

/** The one place where this layout differs most from both of its neighbours. */
export function narrowLayouts(here: Shapes, below: Shapes, above: Shapes): Suspect[] {
  const oddities = [...vanished(here, below, above), ...doubled(here, below, above)];
  for (const [element, shape] of here) {
    const [before, after] = [below.get(element), above.get(element)];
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
  const breaksOf = ({ lines }: Shape): string => lines.map(({ length }) => length).join();
  const countOf = ({ lines }: Shape): number => lines.flat().length;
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

function onlyIn(side: Shapes, opposite: Shapes): Box[] {
  return [...side.values()].map(({ box }) => box).filter(({ element }) => !opposite.has(element));
}

function vanished(here: Shapes, below: Shapes, above: Shapes): Oddity[] {
  const gone = onlyIn(below, here).filter(({ element }) => above.has(element));
  return gone.slice(0, 1).map((box) => ({ box, how: 'is missing at these widths alone', isAbsent: true }));
}

/** A narrow and a wide version of one thing, such as a menu, of which both or neither are shown here. */
function doubled(here: Shapes, below: Shapes, above: Shapes): Oddity[] {
  const outermost = (boxes: Box[]): Box[] => {
    const all = new Set(boxes);
    return boxes.filter(({ parent }) => !parent || !all.has(parent));
  };
  const [narrow, wide] = [outermost(onlyIn(below, above)), outermost(onlyIn(above, below))];
  const family = (box: Box): Element[] =>
    lineageOf(box)
      .slice(1, 4)
      .map(({ element }) => element);
  const areVersions = (a: Box, b: Box): boolean => family(a).some((element) => family(b).includes(element));
  return [true, false].flatMap((isShown) => {
    const [ours, theirs] = [narrow, wide].map((boxes) =>
      boxes.filter(({ element }) => here.has(element) === isShown),
    ) as [Box[], Box[]];
    // With a version of the other kind still in its place, nothing is doubled or lacking.
    const stand = [...narrow, ...wide].filter(({ element }) => here.has(element) !== isShown);
    const box = theirs.find((version) => ours.some((twin) => areVersions(version, twin)));
    const twin = box && ours.find((version) => areVersions(box, version));
    if (!box || !twin || stand.some((version) => version.parent?.element === box.parent?.element)) return [];
    const name = nameOf(wholeOf(twin));
    return isShown
      ? {
          box: here.get(box.element)?.box ?? box,
          how: `is shown together with ${name}, which stands in for it when narrower`,
        }
      : { box, how: `is missing, and so is ${name}, which stands in for it when narrower`, isAbsent: true };
  });
}
