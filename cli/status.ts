import type { Command } from 'commander';

export function addStatusCommand(_program: Command): void {}
