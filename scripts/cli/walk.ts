import type { Command } from 'commander';

export function addWalk(_program: Command): void {}
