import { basename, dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { loadedMemoryFolder, movedMemory } from '../agents/index.ts';
import { UserError, type Workspace } from '../config/index.ts';
import { ARCHIVE_FILE, auditMemory, compactionList, INDEX_FILE, readIndex } from '../memory/index.ts';
import { renderAudit } from '../reports/index.ts';
import { counted, plainText } from '../text/index.ts';
import { confirmAndApply } from './change-list.ts';
import { print, printJson, warn } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

const DIR_OPTION = ['--dir <folder>', `the folder with ${INDEX_FILE}; by default this project's`] as const;

export function addMemoryCommands(program: Command): void {
  const memory = program.command('memory').description("Audit or compact Claude Code's memory index");
  memory
    .command('audit')
    .description('Report what is not being loaded, and other faults; exit 1 when the index is over its limit')
    .option(...DIR_OPTION)
    .option('--all', 'list every finding')
    .option('--json', 'print the audit as JSON')
    .action(audit);
  memory
    .command('compact')
    .description('Rewrite the index so that all of it is loaded, rules first, losing no line')
    .option(...DIR_OPTION)
    .option('-y, --yes', 'do not ask')
    .action(compact);
}

async function audit(options: { dir?: string; all?: boolean; json?: boolean }): Promise<void> {
  const workspace = await currentWorkspace();
  const moved = describeMove(workspace, options.dir);
  if (moved) warn(moved);
  const memory = findMemory(workspace, options.dir);
  const report =
    memory && auditMemory(memory.folder, memory.index, workspace.now, workspace.config.curation.archiveDays);
  if (options.json) printJson(report ?? null);
  else if (report) print(renderAudit(report, options.all ?? false));
  if (report?.over) process.exitCode = 1;
}

async function compact(options: { dir?: string; yes?: boolean }): Promise<void> {
  const workspace = await currentWorkspace();
  const moved = describeMove(workspace, options.dir);
  // A repository must not choose where unloop writes.
  if (moved) throw new UserError(moved);
  const memory = findMemory(workspace, options.dir);
  if (!memory) return;
  const compaction = compactionList(memory.folder, memory.index, workspace.now);
  if (!compaction)
    return print(
      `All of ${INDEX_FILE} is loaded, and no line needs shortening or has room to be split. Nothing to do.`,
    );
  const { rules, others } = compaction.leftOut;
  if (rules + others > 0) {
    print(`No room for ${counted(rules + others, 'entry', 'entries')}: see ${ARCHIVE_FILE}, which the index links to.`);
  }
  if (rules > 0)
    warn(
      `There are more rules than Claude Code can load: ${rules} will be left out. Merge some, or move them to CLAUDE.md.`,
    );
  await confirmAndApply(workspace, compaction.list, { ...options, brief: true });
}

function describeMove({ host, project }: Workspace, dir: string | undefined): string | undefined {
  const moved = dir ? undefined : movedMemory(host, project);
  if (!moved) return undefined;
  const folder = plainText(moved.folder);
  return `autoMemoryDirectory in ${moved.settings} moves this project's memory to ${folder}. To compact it, name that folder with --dir.`;
}

/** A project with no memory yet is fine; a folder that the user named must hold an index. */
function findMemory(
  { host, project }: Workspace,
  dir: string | undefined,
): { folder: string; index: string } | undefined {
  const folder = dir ? resolve(basename(dir) === INDEX_FILE ? dirname(dir) : dir) : loadedMemoryFolder(host, project);
  const index = readIndex(folder);
  if (index !== undefined) return { folder, index };
  if (dir) throw new UserError(`There is no ${INDEX_FILE} in ${folder}.`);
  warn(`This project has no memory index yet (looked in ${folder}).`);
  return undefined;
}
