import type { Workspace } from '../../config/index.ts';
import { type Lesson, rewriteLesson, type StoredLesson, type Trigger } from '../file/index.ts';

const TOP_FOLDER = '$(git rev-parse --show-toplevel)';
/** The scope of a draft for all of a person's projects. */
const OWN_MACHINE = /^Met in more than one project on this machine\.$/m;
const TEXTS = ['description', 'fix', 'evidence', 'avoid', 'facts', 'drift', 'scope'] as const;

type Machine = Pick<Workspace, 'host' | 'project'>;

/** A lesson's text without this machine's folders, and without its record of being promoted here. */
export function portableText(machine: Machine, old: StoredLesson): string {
  const { project, host } = machine;
  const checkout = folderPattern([project.root, project.location].filter((folder) => folder !== host.userHome));
  const home = folderPattern([host.userHome]);
  const portable = (text: string): string =>
    text
      .replace(new RegExp(`${checkout}([\\\\/](?=[\\w.@]))?`, 'g'), (_all, slash) => (slash ? '' : TOP_FOLDER))
      .replace(new RegExp(home, 'g'), '~');
  const either = new RegExp(`${checkout}|${home}`, 'g');

  const lesson: Lesson = { ...old, promoted: undefined, scope: old.scope?.replace(OWN_MACHINE, '') };
  for (const key of TEXTS) {
    const text = lesson[key];
    if (text) lesson[key] = portable(text);
  }
  if (old.when !== 'always') lesson.when = portableTrigger(old.when, either);
  if (old.unless) lesson.unless = old.unless.map((glob) => glob.replace(either, '*'));
  if (old.extra) {
    const sections = old.extra.sections.map((section) => ({ ...section, text: portable(section.text) }));
    lesson.extra = { ...old.extra, preamble: portable(old.extra.preamble), sections };
  }
  return rewriteLesson(old, lesson);
}

/** Another machine prints its own folder there. An error has no wildcard, so the part that names the file is kept. */
function portableTrigger(trigger: Trigger, folder: RegExp): Trigger {
  const rest = (error: string): string => {
    const parts = error.split(folder).map((part) => part.trim());
    return parts.findLast((part) => /\w/.test(part)) ?? error;
  };
  return {
    ...trigger,
    commands: trigger.commands.map((glob) => glob.replace(folder, '*').replace(/\*\*+/g, '*')),
    errors: trigger.errors.map((error) => (error.search(folder) < 0 ? error : rest(error))),
  };
}

/** Any of the folders, as a whole path: `/app` is not named by `src/app` or `/apple`. */
function folderPattern(folders: readonly string[]): string {
  const choices = folders
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .map((folder) => folder.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return `(?<![\\w.])(?:${choices.join('|') || '(?!)'})(?![\\w-]|\\.\\w)`;
}
