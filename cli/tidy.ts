import type { Command } from 'commander';

export function addTidyCommands(_program: Command, _lessons: Command): void {}
