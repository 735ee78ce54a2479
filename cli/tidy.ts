import type { Command } from 'commander';
import { addCurationCommands } from './tidy/curation.ts';
import { addMemoryCommands } from './tidy/memory.ts';

export function addTidyCommands(program: Command, lessons: Command): void {
  addCurationCommands(lessons);
  addMemoryCommands(program);
}
