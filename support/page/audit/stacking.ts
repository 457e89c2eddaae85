import type { Box } from './layout.js';
import type { Piece } from './pieces.js';

type Rank = [zIndex: number, phase: number, order: number];

const PHASES = { block: 0, float: 1, inline: 2, positioned: 3 };

/** CSS's painting order, near enough to choose which question to put to the pixels. A path ends below the common ancestor. */
export function paintsAbove(piece: Piece, path: Box[], rival: Piece, rivalPath: Box[]): boolean {
  const [rank, rivalRank] = [rankOf(piece, path), rankOf(rival, rivalPath)];
  return (rank[0] - rivalRank[0] || rank[1] - rivalRank[1] || rank[2] - rivalRank[2]) > 0;
}

function rankOf(piece: Piece, path: Box[]): Rank {
  const context = path.findLast(makesContext);
  const layer = context ?? path.find(({ position }) => position !== 'static');
  if (layer) return [zIndexOf(layer) ?? 0, PHASES.positioned, layer.order];
  const atom = path.findLast(
    (box) => box.style.float !== 'none' || box.display.startsWith('inline-') || isFlexOrGridItem(box),
  );
  if (atom) return [0, atom.style.float === 'none' ? PHASES.inline : PHASES.float, atom.order];
  const isBlock = piece.kind === 'panel' && piece.box.display !== 'inline';
  return [0, isBlock ? PHASES.block : PHASES.inline, piece.box.order];
}

function isFlexOrGridItem({ parent }: Box): boolean {
  return /flex|grid/.test(parent?.display ?? '');
}

function zIndexOf(box: Box): number | undefined {
  const applies = box.position !== 'static' || isFlexOrGridItem(box);
  return applies && box.style.zIndex !== 'auto' ? Number(box.style.zIndex) : undefined;
}

function makesContext(box: Box): boolean {
  const { opacity, transform, filter, isolation } = box.style;
  const hasEffect = opacity !== '1' || transform !== 'none' || filter !== 'none' || isolation === 'isolate';
  return hasEffect || zIndexOf(box) !== undefined || box.position === 'fixed' || box.position === 'sticky';
}
