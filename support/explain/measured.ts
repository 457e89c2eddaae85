import { STYLE_ATTRIBUTE } from '../page/layout/format.js';
import type { Change, Effect } from './changes.js';
import { affectsLayout } from './properties.js';
import { type LayoutNode, lineOf } from './tree.js';

const PIXELS = /^-?[\d.]+px$/;

/** A size in a `style` attribute that went from one pixel length to another, as when a script measures the page. */
export function looksMeasured({ edit, property = '', before = '', after = '' }: Change): boolean {
  const isInline = edit?.lost?.sheet === STYLE_ATTRIBUTE && edit.gained?.sheet === STYLE_ATTRIBUTE;
  return isInline && /^(min-|max-)?(width|height)$/.test(property) && PIXELS.test(before) && PIXELS.test(after);
}

/** Such a size follows from another change when it grew or shrank by just as much as a box which holds that change. */
export function withMeasuresFollowed(effects: Effect[]): Effect[] {
  if (!effects.some(({ change }) => looksMeasured(change))) return effects;
  const holders = new Map<LayoutNode, Change>();
  for (const { change, node, property, isGone } of effects) {
    if (looksMeasured(change) || (property && !affectsLayout(property))) continue;
    for (const step of lineOf(isGone ? node.parent?.twin : node)) {
      if (holders.has(step)) break;
      holders.set(step, change);
    }
  }
  const growths = new Map<string, [LayoutNode, Change]>();
  const keyOf = (side: string, growth: number): string => `${side} ${Math.round(Math.abs(growth))}`;
  for (const [node, change] of [...holders].sort(([a], [b]) => a.index - b.index)) {
    for (const side of ['width', 'height'] as const) {
      const growth = node.box[side] - (node.twin ?? node).box[side];
      if (Math.abs(growth) >= 1) growths.set(keyOf(side, growth), [node, change]);
    }
  }
  return effects.map((effect) => {
    const { node, property = '', before = '', after = '' } = effect.change;
    if (!looksMeasured(effect.change)) return effect;
    const key = keyOf(property.replace(/^m..-/, ''), Number.parseFloat(after) - Number.parseFloat(before));
    const [holder, change] = growths.get(key) ?? [];
    // Its own ancestors grow with it, whatever the reason.
    return holder && change && ![...lineOf(node)].includes(holder) ? { ...effect, change } : effect;
  });
}
