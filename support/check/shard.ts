import { Refusal } from '../host/errors.js';

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
}

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= total) return { index, total };
  throw new Refusal(`"${text}" is not a shard.`, 'Give I/N with I from 1 to N, as in --shard 2/4.');
}

/** Deals the items out in turn, so neighbours of like size land on different machines. */
export function inShard<T>(items: T[], shard: Shard | undefined): T[] {
  return shard ? items.filter((_, position) => position % shard.total === shard.index - 1) : items;
}
