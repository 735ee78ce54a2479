import type { Command } from 'commander';
import { applyChanges, propose, viewChange } from '../../gate/index.ts';
import {
  archiveList,
  findRestorable,
  findTracked,
  listRestorable,
  pinList,
  planCuration,
  restore,
} from '../../lessons/curation/index.ts';
import { isoDate } from '../../lessons/file/index.ts';
import { counted } from '../../text/index.ts';
import { confirmAndApply, printApplied, showChangeList } from '../change-list.ts';
import { confirm, isInteractive, print, printJson } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';

interface Options {
  yes?: boolean;
  json?: boolean;
}

const YES = ['-y, --yes', 'do not ask'] as const;

export function addCurationCommands(lessons: Command): void {
  lessons
    .command('pin')
    .description('Keep a lesson, or a skill that unloop wrote, however long it goes unused')
    .argument('<name>')
    .option('--lift', 'unpin it')
    .option(...YES)
    .action(pin);
  lessons
    .command('archive')
    .description('Move a lesson, or a skill that unloop wrote, to the archive')
    .argument('<name>')
    .option(...YES)
    .action(async (name: string, options: Options) => {
      const workspace = await currentWorkspace();
      await confirmAndApply(workspace, archiveList(workspace, findTracked(workspace, name)), options);
    });
  lessons
    .command('restore')
    .description('Bring something back from the archive; with no name, list the archive')
    .argument('[name]', 'its name or id')
    .option(...YES)
    .action(restoreOrList);
  lessons
    .command('curate')
    .description('Propose archiving what has gone unused, and merging near-duplicates')
    .option(...YES)
    .option('--json', 'print ages and proposed changes as JSON; with --yes, also apply them')
    .action(curate);
}

async function pin(name: string, options: Options & { lift?: boolean }): Promise<void> {
  const workspace = await currentWorkspace();
  const tracked = findTracked(workspace, name);
  if ((tracked.standing === 'pinned') === !options.lift)
    print(`${tracked.name} is ${options.lift ? 'not' : 'already'} pinned.`);
  else await confirmAndApply(workspace, pinList(tracked, !options.lift), options);
}

async function restoreOrList(name: string | undefined, options: Options): Promise<void> {
  const workspace = await currentWorkspace();
  if (name === undefined) {
    const rows = listRestorable(workspace).map(
      ({ id, at, name, kind, reason }) => `${id}  ${isoDate(at)}  ${name} (${kind}): ${reason}`,
    );
    return print(rows.join('\n') || 'The archive is empty.');
  }
  const archived = findRestorable(workspace, name);
  print(`Restore ${archived.file}`);
  if (await confirm('Apply this?', options)) printApplied(restore(workspace, archived));
}

async function curate(options: Options): Promise<void> {
  const workspace = await currentWorkspace();
  const { tracked, list } = planCuration(workspace);
  if (options.json) {
    const items = tracked.map(({ name, kind, file, uses, idleDays, standing }) => ({
      name,
      kind,
      file,
      uses,
      idleDays,
      standing,
    }));
    const applied = list && options.yes ? applyChanges(workspace, list).id : null;
    return printJson({ items, changes: list?.changes.map(viewChange) ?? [], applied });
  }
  for (const { name, idleDays } of tracked.filter(({ standing }) => standing === 'stale')) {
    print(`Stale: ${name}, unused for ${counted(idleDays, 'day')}. \`unloop lessons pin ${name}\` keeps it.`);
  }
  if (!list) return print('Nothing to archive or merge.');
  if (options.yes || isInteractive()) return void (await confirmAndApply(workspace, list, options));
  showChangeList(workspace, list);
  const { outcome, id } = propose(workspace, list);
  print(
    outcome === 'settled'
      ? 'You turned this down before. --yes applies it anyway.'
      : `Proposed. \`unloop approve ${id}\` applies it.`,
  );
}
