import { join, relative } from 'node:path';
import { claudeFolder } from '../../agents/claude/folder.ts';
import { codexFolder } from '../../agents/codex/folder.ts';
import { isInside } from '../../config/paths.ts';
import { setFrontMatterKey } from '../file/format.ts';
import type { ChangeList } from '../gate/change-list.ts';
import { placeOf } from '../gate/places.ts';
import type { StoredLesson } from '../lesson.ts';
import { promotedBlock } from '../promoted-block.ts';
import type { Routing } from '../routing/caller.ts';
import { placeConvention } from '../routing/convention.ts';
import { Draft } from '../routing/draft.ts';
import { checkedEntry, type Entry } from '../routing/entry.ts';
import { appended, promotedText } from '../routing/markdown.ts';
import { findLeakedPath, looksPersonal } from '../routing/personal.ts';
import { placeSkill } from '../routing/skills.ts';
import { withoutOutput } from '../voice.ts';
import { promotionKey } from './ladder.ts';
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
  const draft = new Draft();
  const reason = `The lesson ${lesson.name} has been needed on ${episodes} separate occasions.`;
  const placed = place(routing, draft, lesson, reason);
  if (!placed) return undefined;
  const { file, isCopy } = placed;
  const { root } = routing.project;
  // Another worktree, or a teammate's checkout, is somewhere else.
  const isInCheckout = lesson.home !== 'global' && isInside(file, root);
  const promoted = isInCheckout ? relative(root, file).replaceAll('\\', '/') : file;
  const marked = setFrontMatterKey(lesson.text, 'promoted', promoted);
  draft.write('lesson', lesson.file, marked, 'It stays tracked, and leaves the brief where the new text is loaded');
  const { changes } = draft;
  if (findLeakedPath(routing, changes)) return undefined;
  const list = {
    title: `Promote the lesson ${lesson.name}`,
    origin: 'promotion',
    key: promotionKey(lesson),
    value: episodes,
    everywhere: lesson.home === 'global',
    changes,
  };
  const isShared = changes.some((change) => placeOf(change.file, routing.project, routing).isShared);
  return { list, file, isOwn: !isShared && !isCopy };
}

function place(
  routing: Routing,
  draft: Draft,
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
    return placeSkill(routing, draft, entryIn(''), { ...options, outsideRepository: own() });
  }
  return isPersonal ? placeUserRule(routing, draft, own()) : { file: placeConvention(routing, draft, entryIn('')) };
}

/** A standing rule that names no command or file is more likely a taste than a convention. When in doubt, personal. */
function isAboutRepository(routing: Routing, { description, when, fix, scope }: StoredLesson): boolean {
  return !looksPersonal(routing, [description, fix, scope].join('\n')) && (when !== 'always' || fix.includes('`'));
}

/** A skill's name must be ASCII, and it is named after its lesson. */
function isProcedure({ name, fix }: StoredLesson): boolean {
  return /^[a-z0-9-]+$/.test(name) && (fix.match(/^\d+[.)] /gm)?.length ?? 0) >= MIN_PROCEDURE_STEPS;
}

function placeUserRule({ agentId, host }: Routing, draft: Draft, entry: Entry): { file: string } | undefined {
  const files: Record<string, string> = {
    claude: join(claudeFolder(host), 'rules', `${entry.name}.md`),
    codex: join(codexFolder(host), 'AGENTS.md'),
  };
  const file = files[agentId];
  const text = file && draft.read(file);
  // A block of that name is another project's lesson.
  if (!file || promotedText(text ?? '', entry.name) !== undefined) return undefined;
  draft.write('instructions', file, appended(text, promotedBlock(entry.name, entry.text)), entry.reason);
  return { file };
}
