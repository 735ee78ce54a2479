import type { Command } from 'commander';

export function addLessonCommands(program: Command): Command {
  return program.command('lessons').description('List, add and edit lessons');
}
