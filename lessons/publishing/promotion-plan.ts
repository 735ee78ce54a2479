import { join, relative } from 'node:path';
import { claudeFolder, codexFolder } from '../../agents/index.ts';
import { isInside } from '../../config/index.ts';
import { type ChangeList, destinationOf } from '../../gate/index.ts';
import { promotedBlock, type StoredLesson, setFrontMatterKey, withoutOutput } from '../file/index.ts';
import type { Routing } from './caller.ts';
import { ChangeSet } from './change-set.ts';
import { placeConvention } from './convention.ts';
import { checkedEntry, type Entry } from './entry.ts';
import { appended, promotedText } from './markdown.ts';
import { findLeakedPath, looksPersonal } from './personal.ts';
import { promotionKey } from './promotion-state.ts';
import { placeSkill } from './skills.ts';
import { wordingOf } from './wording.ts';

const MIN_PROCEDURE_STEPS = 3;

export interface Promotion {
  list: ChangeList;
  file: string;
  /** It touches only the user's own files, and copies no plugin's. */
  isOwn: boolean;
}

/** Undefined when this agent has no file that may take the lesson. Writes nothing. */
export function planPromotion(routing: Routing, lesson: StoredLesson, episodes: number): Promotion | undefined {
  const changeSet = new ChangeSet();
  const reason = `The lesson ${lesson.name} has been needed on ${episodes} separate occasions.`;
  const placed = place(routing, changeSet, lesson, reason);
  if (!placed) return undefined;
  const { file, isCopy } = placed;
  const { root } = routing.project;
  // Another worktree, or a teammate's checkout, is somewhere else.
  const isInCheckout = lesson.home !== 'global' && isInside(file, root);
  const promoted = isInCheckout ? relative(root, file).replaceAll('\\', '/') : file;
  const marked = setFrontMatterKey(lesson.text, 'promoted', promoted);
  changeSet.write('lesson', lesson.file, marked, 'It stays tracked, and leaves the brief where the new text is loaded');
  const { changes } = changeSet;
  if (findLeakedPath(routing, changes)) return undefined;
  const list = {
    title: `Promote the lesson ${lesson.name}`,
    origin: 'promotion',
    key: promotionKey(lesson),
    value: episodes,
    everywhere: lesson.home === 'global',
    changes,
  };
  const isShared = changes.some((change) => destinationOf(change.file, routing.project, routing).isShared);
  return { list, file, isOwn: !isShared && !isCopy };
}

function place(
  routing: Routing,
  changeSet: ChangeSet,
  lesson: StoredLesson,
  reason: string,
): { file: string; isCopy?: boolean } | undefined {
  const { name, home, when } = withoutOutput(lesson);
  const { description, text, title } = wordingOf(lesson);
  const common = { name, title, reason, isStanding: when === 'always', isPromoted: true };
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
    : { file: placeConvention(routing, changeSet, entryIn('')) };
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
