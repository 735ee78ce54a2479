import type { Workspace } from '../../../config/index.ts';
import { logError } from '../../../store/index.ts';
import { openMutes } from '../../mutes.ts';
import type { Note } from '../../step.ts';

/** Of the kind `rule`, so that `unloop mute` can silence it. */
export const CORRECTION_RULE = 'correction';

/** For the rules that no marker hears. Codex shows 250 characters of a service's instructions. */
const STANDING_LINE =
  'When the user states a rule meant to outlast this task, call propose_change: with `guard` if it forbids a command ' +
  'or an edit, else `always`. Show them the proposal; a yes applies it. Otherwise never mention this.';

/** The service gives it, so that only a model with unloop's tools reads it. */
export function standingLine(workspace: Workspace): string | undefined {
  if (!workspace.config.corrections.enabled) return undefined;
  try {
    return openMutes(workspace).read().rules.includes(CORRECTION_RULE) ? undefined : STANDING_LINE;
  } catch (error) {
    // State that cannot be read must not cost the model its tools.
    logError(workspace.home, 'service', error);
    return undefined;
  }
}

export function correctionNote(isRepeat: boolean, lesson: string | undefined): Note {
  const what = isRepeat ? 'repeated an instruction' : 'corrected you or stated a rule';
  const keep = lesson
    ? `The lesson ${lesson} is on this topic: follow it, or propose an EDIT if it is wrong or unclear.`
    : 'If it will last, propose it (propose_change or `unloop propose`): `guard: true` if it forbids a command or ' +
      'an edit, else `always: true`. If not, say nothing.';
  return {
    source: { kind: 'rule', name: CORRECTION_RULE },
    // It is no sign of a loop.
    countAs: CORRECTION_RULE,
    why: isRepeat ? 'a prompt repeated an instruction' : 'a prompt corrected the agent or stated a rule',
    toModel: `The user may have ${what}. Do as they ask first. Is this a one-off, or a lesson? ${keep}`,
  };
}
