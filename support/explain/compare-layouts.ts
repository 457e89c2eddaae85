import type { DiffPicture } from '../image/diff-picture.js';
import { attribute, type Comparison } from './attribute.js';
import { blameForMovement, isResized } from './blame.js';
import type { Findings } from './causes.js';
import {
  backgroundChanges,
  type Change,
  type Effect,
  fontChanges,
  REPLACED_IMAGE,
  structuralChanges,
} from './changes.js';
import { consequencesOf } from './consequences.js';
import { hidesItsPixels } from './ink.js';
import type { Layout } from './layout.js';
import { matchTrees } from './match.js';
import { withMeasuresFollowed } from './measured.js';
import { isInherited } from './properties.js';
import { sceneOf } from './scene.js';
import { elementOf } from './selector.js';
import { styleChanges } from './style-changes.js';
import { type LayoutNode, type Tree, treeOf } from './tree.js';

export interface LayoutComparison extends Findings {
  picture: DiffPicture;
  consequences: string[];
}

/** Everything that can be said from the two records and the two images, with no browser. */
export function compareLayouts(golden: Layout, current: Layout, images: Comparison): LayoutComparison {
  const defaults = sharedDefaults([golden, current]);
  const [before, after] = [treeOf(golden, defaults), treeOf(current, defaults)];
  matchTrees(before, after);
  const structure = structuralChanges(before, after);
  const effects = withMeasuresFollowed([
    ...styleChanges(before, after, structure),
    ...structure.effects,
    ...fontChanges(before, after),
    ...backgroundChanges(before, after),
    ...unverifiable(after),
  ]);
  const blame = blameForMovement(after, effects, structure);
  const scene = sceneOf({ before, after, effects, blame });
  const { picture, pixels, strays } = attribute(images, scene, blame[0]);

  // A change may share all its pixels with another, and must still keep that one's group from approving the shot.
  for (const [change, rects] of scene.reach) {
    if (!pixels.has(change) && rects.some((rect) => picture.hasMarkIn(rect))) pixels.set(change, 0);
  }
  const consequences = consequencesOf(
    after,
    effects.filter(({ change }) => pixels.has(change)),
  );
  for (const [owner, stray] of strays) {
    const node = elementOf(owner ?? after.root);
    pixels.set(strayChange(node), stray.pixels);
    scene.boxes.after.set(node, [stray.rect]);
  }
  return { before, after, pixels, boxes: scene.boxes, picture, consequences };
}

/** One version may be the only one to declare a property. What it sets on the root and is inherited is no default. */
function sharedDefaults(layouts: Layout[]): Layout['defaults'] {
  return Object.fromEntries(
    layouts.flatMap(({ defaults, looks }) =>
      Object.entries(defaults).filter(([name]) => !(isInherited(name) && looks[0]?.[1][name])),
    ),
  );
}

const isPicture = (node: LayoutNode): boolean =>
  /^(img|image)$/.test(node.tag) || (hidesItsPixels(node) && node.state !== 'blind');

function strayChange(node: LayoutNode): Change {
  if (!isPicture(node)) return { kind: 'unexplained', node };
  return { kind: 'image', node, note: REPLACED_IMAGE };
}

/** What cannot be read and has a new size cannot be compared either. */
function unverifiable({ nodes }: Tree): Effect[] {
  return nodes
    .filter((node) => node.state === 'blind' && !isPicture(node) && isResized(node))
    .map((node) => ({ node, change: { kind: 'unexplained', node, note: 'it was drawn again at a new size' } }));
}
