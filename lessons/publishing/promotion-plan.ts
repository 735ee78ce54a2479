import { join, relative } from 'node:path';
import { claudeFolder, codexFolder } from '../../agents/index.ts';
import { isInside, UserError } from '../../config/index.ts';
import { type ChangeList, destinationOf, faultsOf } from '../../gate/index.ts';
import { promotedBlock, type StoredLesson, setFrontMatterKey, withoutOutput } from '../file/index.ts';
import type { Routing } from './caller.ts';
import { ChangeSet } from './change-set.ts';
import { placeForAllAgents } from './convention.ts';
import { checkedEntry, type Entry } from './entry.ts';
import { appended, promotedText } from './markdown.ts';
import { findLeakedPath, looksPersonal } from './personal.ts';
import { placeSkill } from './skills.ts';
import { wordingOf } from './wording.ts';

const MIN_PROCEDURE_STEPS = 3;

export interface Promotion {
  list: ChangeList;
  /** Those that found a place. */
  lessons: StoredLesson[];
  /** Where the first of them goes. */
  file: string;
  /** It touches only the user's own files, and copies no plugin's. */
  isOwn: boolean;
}

interface Placed {
  file: string;
  isCopy?: boolean;
}

/** One change list for all the lessons that a file may take; undefined when there is none. Writes nothing. */
export function planPromotion(routing: Routing, due: readonly StoredLesson[], key: string): Promotion | undefined {
  let changeSet = new ChangeSet();
  const placed = new Map<StoredLesson, Placed>();
  for (const lesson of due) {
    const trial = changeSet.copy();
    const where = addLesson(routing, trial, lesson);
    if (!where) continue;
    placed.set(lesson, where);
    changeSet = trial;
  }
  const [first] = placed;
  if (!first) return undefined;
  const [{ name, home }, { file }] = first;
  const lessons = [...placed.keys()];
  const { changes } = changeSet;
  const list = {
    title:
      lessons.length === 1
        ? `Promote the lesson ${name}`
        : `Promote ${lessons.length} lessons: ${lessons.map((one) => one.name).join(', ')}`,
    origin: 'promotion',
    key,
    isTopical: true,
    value: lessons.length * routing.config.promotion.proposeAt,
    everywhere: home === 'global',
    changes,
  };
  const isShared = changes.some((change) => destinationOf(change.file, routing.project, routing).isShared);
  return { list, lessons, file, isOwn: !isShared && ![...placed.values()].some(({ isCopy }) => isCopy) };
}

/** Undefined when it has no place, or would not pass the gate: one lesson must not hold up the others. */
function addLesson(routing: Routing, changeSet: ChangeSet, lesson: StoredLesson): Placed | undefined {
  const { config, project } = routing;
  try {
    const reason = `Needed on ${config.promotion.proposeAt} or more separate occasions.`;
    const placed = place(routing, changeSet, lesson, reason);
    if (!placed) return undefined;
    // Another worktree, or a teammate's checkout, is somewhere else.
    const isInCheckout = lesson.home !== 'global' && isInside(placed.file, project.root);
    const promoted = isInCheckout ? relative(project.root, placed.file).replaceAll('\\', '/') : placed.file;
    const marked = setFrontMatterKey(lesson.text, 'promoted', promoted);
    changeSet.write(
      'lesson',
      lesson.file,
      marked,
      'It stays tracked, and leaves the brief where the new text is loaded',
    );
    const { changes } = changeSet;
    const isFit = !findLeakedPath(routing, changes) && changes.every((one) => faultsOf(one, config).length === 0);
    return isFit ? placed : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function place(routing: Routing, changeSet: ChangeSet, lesson: StoredLesson, reason: string): Placed | undefined {
  const { name, home, when } = withoutOutput(lesson);
  const { description, text, title } = wordingOf(lesson);
  const common = { name, title, reason, isStanding: when === 'always' };
  const entryIn = (scope: string): Entry =>
    checkedEntry(routing, { ...common, description: scope + description, text: scope + text });
  // The user's own files are read in every project.
  const own = (): Entry => entryIn(home === 'project' ? `Only in \`${routing.project.location}\`:\n` : '');
  const isPersonal =
    home === 'global' || (home === 'project' && !isAboutRepository(routing, { ...lesson, description }));
  if (isProcedure(lesson)) {
    const options = { isShared: home === 'team', mayShare: !isPersonal };
    return placeSkill(routing, changeSet, entryIn(''), { ...options, outsideRepository: own() });
  }
  return isPersonal
    ? placeUserRule(routing, changeSet, own())
    : { file: placeForAllAgents(routing, changeSet, entryIn('')) };
}

/** A standing rule that names no command or file is more likely a taste than a convention. When in doubt, personal. */
function isAboutRepository(routing: Routing, { description, when, fix, scope }: StoredLesson): boolean {
  return !looksPersonal(routing, [description, fix, scope].join('\n')) && (when !== 'always' || fix.includes('`'));
}

/** A skill's name must be ASCII, and it is named after its lesson. */
function isProcedure({ name, fix }: StoredLesson): boolean {
  return /^[a-z0-9-]+$/.test(name) && (fix.match(/^\d+[.)] /gm)?.length ?? 0) >= MIN_PROCEDURE_STEPS;
}

function placeUserRule({ agentId, host }: Routing, changeSet: ChangeSet, entry: Entry): { file: string } | undefined {
  const files: Record<string, string> = {
    claude: join(claudeFolder(host), 'rules', `${entry.name}.md`),
    codex: join(codexFolder(host), 'AGENTS.md'),
  };
  const file = files[agentId];
  const text = file && changeSet.read(file);
  // A block of that name is another project's lesson.
  if (!file || promotedText(text ?? '', entry.name) !== undefined) return undefined;
  changeSet.write('instructions', file, appended(text, promotedBlock(entry.name, entry.text)), entry.reason);
  return { file };
}
