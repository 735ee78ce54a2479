import { basename } from 'node:path';
import type { Workspace } from '../../config/workspace.ts';
import type { FinishedCall } from '../../detector/call.ts';
import type { ShellCommand } from '../../detector/shell/commands.ts';
import { readShellLine } from '../../detector/shell/line.ts';
import type { ChangeList } from '../gate/change-list.ts';
import type { Lesson, StoredLesson } from '../lesson.ts';
import { isDoubtful } from '../usage.ts';
import { editLesson } from './lesson-changes.ts';
import { inlineCode, quotedCommands } from './quote.ts';
import type { Story } from './story.ts';
import { joinTriggers } from './trigger.ts';

const MAX_RETIRED = 2;

interface Coverage {
  /** The lesson on this topic. */
  old: StoredLesson;
  /** All whose trigger matches the failure. */
  matching: readonly StoredLesson[];
}

/** What a recovery changes in the lesson on its topic. Nothing, when the agent did what a lesson says. */
export function reviseLesson(
  workspace: Workspace,
  story: Story,
  draft: Lesson,
  { old, matching }: Coverage,
): ChangeList | undefined {
  const failed = new Set(story.failures.flatMap(marksOfCall));
  const novel = [...new Set(story.fix.flatMap(marksOfCall))].filter((mark) => !failed.has(mark));
  const says = ({ fix }: Lesson): boolean => novel.filter((mark) => fix.includes(mark)).length * 3 >= novel.length * 2;
  if (matching.some(says)) return undefined;

  const isMatching = matching.includes(old);
  const when =
    !isMatching && old.when !== 'always' && draft.when !== 'always' ? joinTriggers(old.when, draft.when) : old.when;
  const details = {
    origin: 'capture',
    key: `revise ${old.home} ${old.name} ${story.obstacle} ${novel.toSorted().join(' ')}`,
  };
  const verified = { ...old, when, verified: draft.verified };
  if (says(old))
    return editLesson(old, verified, { ...details, reason: 'Its fix also solved a failure that it missed.' });

  const advised = quotedCommands(old.fix);
  if (isDoubtful(workspace, old) || wasTriedInVain(advised, story)) {
    const retired = advised
      .slice(0, MAX_RETIRED)
      .map((command) => `- ${inlineCode(command)}, which was the fix before`);
    const avoid = [old.avoid, ...retired].filter(Boolean).join('\n');
    const corrected = { ...verified, proof: draft.proof, fix: draft.fix, evidence: draft.evidence, avoid };
    return editLesson(old, corrected, { ...details, reason: 'Its fix was followed and failed, and another worked.' });
  }
  const extended = {
    ...verified,
    fix: `${old.fix}\n\nThis has also worked:\n${draft.fix}`,
    evidence: `${old.evidence}\n\n${draft.evidence}`,
  };
  return editLesson(old, extended, { ...details, reason: 'The same failure was solved in another way.' });
}

/** Whether each command that the lesson advises is among the failures. */
function wasTriedInVain(advised: readonly string[], { failures }: Story): boolean {
  const wanted = advised.map(marksOfLine).filter((marks) => marks.length > 0);
  const tried = failures.map(marksOfCall);
  return wanted.length > 0 && wanted.every((marks) => tried.some((had) => marks.every((mark) => had.includes(mark))));
}

function marksOfCall({ call }: FinishedCall): string[] {
  if (call.kind === 'shell') return marksOfLine(call.command);
  return call.kind === 'edit' ? call.edits.map(({ path }) => basename(path)) : [call.tool];
}

/** The words that say what a line does. Values, such as a name or a test's path, differ from one time to the next. */
function marksOfLine(line: string): string[] {
  return readShellLine(line).commands.flatMap(marksOfCommand);
}

function marksOfCommand({ role, effect, variables, wrappers, path, args }: ShellCommand): string[] {
  if (role === 'filter' || (role === 'work' && effect === 'look')) return [];
  if (role === 'steering') return path === 'cd' || path === 'source' ? args.slice(0, 1).map((to) => basename(to)) : [];
  const options = args.filter((arg) => arg.startsWith('--')).map((arg) => arg.replace(/=.*/s, ''));
  const verb = args.slice(0, 2).filter((arg) => /^[a-z][a-z:-]*$/.test(arg));
  return [
    ...Object.keys(variables),
    ...wrappers.filter((one) => one !== 'timeout'),
    path.replace(/^\.\//, ''),
    ...verb,
    ...options,
  ];
}
