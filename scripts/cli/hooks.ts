import type { Command } from 'commander';

export function addHooks(_program: Command): void {}
