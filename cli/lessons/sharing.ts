import { relative } from 'node:path';
import type { Command } from 'commander';
import { errorMessage, UserError, type Workspace } from '../../config/index.ts';
import { applyChanges, type Proposal } from '../../gate/index.ts';
import { catchUp } from '../../hooks/index.ts';
import { lessonFile, listLessons } from '../../lessons/file/index.ts';
import {
  approveInto,
  changesInto,
  exportLessons,
  type Imported,
  importLessons,
  shareList,
  type WiderHome,
} from '../../lessons/sharing/index.ts';
import { counted } from '../../text/index.ts';
import { confirmAndApply, printApplied, showChangeList } from '../change-list.ts';
import { confirm, print, printJson, warn } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenLesson, type LessonOptions } from './choice.ts';
import { requireYesWithJson } from './save.ts';

const OUTCOMES: Record<Exclude<Imported['outcome'], 'refused'>, string> = {
  queued: 'proposed',
  duplicate: 'waiting already',
  settled: 'turned down before',
  known: 'you have it already',
};

export function addSharingCommands(lessons: Command): void {
  const command = (usage: string, description: string): Command =>
    lessons.command(usage).description(description).option('--json', 'print JSON');
  command('share <name>', "Move a personal lesson to the repository's .unloop/lessons")
    .option('--global', 'my lesson for every project, which is copied')
    .option('-y, --yes', 'do not ask')
    .action(share);
  command('export <folder>', 'Write my lessons and drafts for this project as Markdown').action(runExport);
  command('import <path>', 'Put the lessons in a folder, or one file, in the inbox').action(runImport);
}

async function share(name: string, options: LessonOptions): Promise<void> {
  requireYesWithJson(options);
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const lesson = chosenLesson(library, name, options);
  if (lesson.home === 'team') throw new UserError(`${lesson.name} is the team's already, in ${lesson.file}.`);
  const list = shareList(workspace, lesson);
  const file = lessonFile(workspace, 'team', lesson.name);
  if (options.json) printJson({ name: lesson.name, home: 'team', file, change: applyChanges(workspace, list).id });
  else if (await confirmAndApply(workspace, list, options)) {
    print(`Commit ${relative(process.cwd(), file)} to pass it on.`);
  }
}

/** `approve --team` and `--global`. A proposal that cannot go there is named, and stays in the inbox. */
export async function approveAllInto(
  workspace: Workspace,
  proposals: readonly Proposal[],
  home: WiderHome,
  options: LessonOptions,
): Promise<void> {
  const succeeds = ({ id }: Proposal, work: () => void): boolean => {
    try {
      work();
      return true;
    } catch (error) {
      warn(`${id} was not applied: ${errorMessage(error)}`);
      process.exitCode = 1;
      return false;
    }
  };
  const shown = proposals.filter((proposal) =>
    succeeds(proposal, () => {
      const changes = changesInto(workspace, proposal, home);
      showChangeList(workspace, { ...proposal, title: `${proposal.id}  ${proposal.title}`, changes });
      print();
    }),
  );
  if (shown.length === 0) return;
  if (!(await confirm(`Apply ${counted(shown.length, 'proposal')}?`, options))) return print('Nothing was changed.');
  const applied = shown.filter((one) => succeeds(one, () => printApplied(approveInto(workspace, one.id, home))));
  if (home === 'team' && applied.length > 0) print('Commit .unloop/lessons to pass it on.');
}

async function runExport(folder: string, options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  // A job's last session may have ended before its transcript was read.
  if (workspace.config.capture !== 'off') await catchUp(workspace, undefined);
  const exported = exportLessons(workspace, folder);
  if (options.json) return printJson(exported);
  const drafts = exported.filter(({ draft }) => draft).length;
  for (const { file } of exported) print(file);
  print(`Exported ${counted(exported.length - drafts, 'lesson')} and ${counted(drafts, 'draft')} to ${folder}.`);
}

async function runImport(path: string, options: LessonOptions): Promise<void> {
  const imported = importLessons(await currentWorkspace(), path);
  if (imported.some(({ outcome }) => outcome === 'refused')) process.exitCode = 1;
  if (options.json) return printJson(imported);
  for (const { file, name, outcome, id, problem } of imported) {
    if (outcome === 'refused') warn(`not imported: ${file}: ${problem}`);
    else print(`${name}: ${OUTCOMES[outcome]}${id ? ` (${id})` : ''}`);
  }
  const queued = imported.filter(({ outcome }) => outcome === 'queued').length;
  print(
    queued > 0 ? `${counted(queued, 'proposal')} added. Review with \`unloop pending\`.` : 'Nothing new to import.',
  );
}
