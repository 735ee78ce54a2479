import type { Command } from 'commander';

export function addMuteCommand(_program: Command): void {}
