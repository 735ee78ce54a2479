import { type Command, Option } from 'commander';
import { add } from './lessons/add.ts';
import { edit } from './lessons/edit.ts';
import { lint } from './lessons/lint.ts';
import { addSharingCommands } from './lessons/sharing.ts';
import { test } from './lessons/test.ts';
import { trust } from './lessons/trust.ts';
import { list, search, show } from './lessons/view.ts';

export function addLessonCommands(program: Command): Command {
  const lessons = program.command('lessons').description('List, add and edit lessons');
  const command = (usage: string, description: string): Command =>
    lessons.command(usage).description(description).option('--json', 'print JSON');
  const inHome = (usage: string, description: string): Command =>
    command(usage, description)
      .addOption(new Option('--global', 'my lessons for every project').conflicts('team'))
      .option('--team', "the repository's lessons, in .unloop/lessons");
  const yes = ['-y, --yes', 'do not ask'] as const;

  inHome('list', 'List the lessons that apply here').action(list);
  inHome('show <name>', 'Print a lesson, and how it has fared').action(show);
  inHome('search <words...>', 'Find lessons by their words, the nearest first').action(search);
  inHome('add <file>', 'Save a lesson for this project; - reads it from stdin')
    .option(...yes)
    .action(add);
  inHome('edit <name>', 'Change a lesson in $VISUAL or $EDITOR')
    .option(...yes)
    .action(edit);
  command('lint [paths...]', 'Check lesson files; by default, all that apply here').action(lint);
  command(
    'test [lesson] [paths...]',
    'Try a lesson, a file or a waiting draft on past transcripts; by default, all lessons here',
  ).action(test);
  command('trust [names...]', "Show the repository's new and changed lessons, and accept them")
    .option(...yes)
    .action(trust);
  addSharingCommands(lessons);
  return lessons;
}
