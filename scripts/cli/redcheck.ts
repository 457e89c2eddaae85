import type { Command } from 'commander';

export function addRedcheck(_program: Command): void {}
