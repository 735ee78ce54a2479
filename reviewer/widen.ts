import { UserError, type Workspace } from '../config/index.ts';
import { propose } from '../gate/index.ts';
import { editLesson, triggerOf } from '../lessons/capture/index.ts';
import type { StoredLesson, Trigger } from '../lessons/file/index.ts';
import { failureOf, matchLessons } from '../lessons/recall/index.ts';
import { callOf, type Excerpt } from './excerpt.ts';
import type { News } from './reviews.ts';

/**
 * Proposes a trigger that matches the failure too. Its words come from the failure, and none from the reviewer.
 * Undefined when there is no such trigger, or the user has turned it down before.
 */
export function proposeWidening(
  workspace: Workspace,
  lesson: StoredLesson,
  failure: Excerpt,
): { news?: News } | undefined {
  const when = lesson.when === 'always' || lesson.guard ? undefined : widen(lesson.when, failure);
  if (!when || workspace.config.capture === 'off') return undefined;
  const title = `Widen the trigger of ${lesson.name}`;
  const reason = 'The reviewer judged that this lesson covers a failure which its trigger missed.';
  try {
    const { id, outcome } = propose(
      workspace,
      editLesson(lesson, { ...lesson, when }, { origin: 'review', title, reason }),
    );
    if (outcome === 'settled') return undefined;
    return { news: outcome === 'queued' ? { id, title, isSaved: false } : undefined };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Adds to a list only when that list is what missed. An empty one matches everything, and stays empty. */
function widen(old: Trigger, failure: Excerpt): Trigger | undefined {
  const failed = callOf(failure);
  const matches = (when: Trigger): boolean => matchLessons([{ when }], failureOf(failed)).length > 0;
  const extra = triggerOf(failed);
  if (!extra || matches(old)) return undefined;
  const wider = (key: 'commands' | 'errors'): string[] =>
    old[key].length === 0 || matches({ commands: [], errors: [], [key]: old[key] })
      ? old[key]
      : [...old[key], ...extra[key]];
  const [commands, errors] = [wider('commands'), wider('errors')];
  // Where the failure has no program worth naming, its error has to do alone.
  return [
    { commands, errors },
    { commands: [], errors },
  ].find(matches);
}
