import type { Digest } from '../../../config/index.ts';
import { describeRemedy, type Fitting, fitRemedy, riskOfRemedy } from '../../../detector/index.ts';
import { standingOf } from '../../../gate/index.ts';
import { draftKey, type Hint, noteGiven, readExample } from '../../../lessons/capture/index.ts';
import { counted, inlineCode } from '../../../text/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Note, Observed, RecordedEvent } from '../../step.ts';
import { hasMatchingLesson } from '../recall/matching.ts';
import { isShort, withTry } from '../recall/notes.ts';

/** The first of the hints that is allowed, can still be read, is harmless, and has something for this call. */
export async function giveHint(
  recorded: RecordedEvent,
  failure: Observed,
  hints: Hint[],
  thread: Digest,
): Promise<Note[]> {
  const { digest, project, event, mutes } = recorded;
  const { call, result } = failure;
  if (!call || isMutedCall(mutes(), call) || (await hasMatchingLesson(recorded, failure))) return [];
  const session = digest(event.session);
  for (const hint of hints) {
    const voters = hint.voters.filter((voter) => voter.session !== session);
    const solution = isSilenced(recorded, hint) ? undefined : await readExample({ ...hint, voters }, digest);
    const fitting =
      solution &&
      !riskOfRemedy(solution.remedy, project.root) &&
      fitRemedy(solution.remedy, { call, result }, project.root);
    const text = fitting && hintText(fitting, hint.sessions);
    if (!text || !noteGiven(recorded, { name: hint.name, session, thread })) continue;
    const toUser = `gave the agent a hint: ${describeRemedy(fitting.remedy, inlineCode)} (\`unloop mute --hint ${hint.name}\` stops it)`;
    return [
      {
        source: { kind: 'hint', name: hint.name },
        why: `it worked in ${counted(hint.sessions, 'earlier session')}`,
        toModel: text,
        toUser,
      },
    ];
  }
  return [];
}

function isSilenced(recorded: RecordedEvent, { name, lines }: Hint): boolean {
  return (
    recorded.mutes().lessons.includes(name) || lines.some((line) => standingOf(recorded, draftKey(line)) === 'rejected')
  );
}

/** Undefined when the remedy does not fit the limit: half of one is worse than none. */
function hintText({ remedy, line }: Fitting, sessions: number): string | undefined {
  const text = `Hint (unconfirmed; it got past this failure in ${counted(sessions, 'earlier session')} of this project): ${describeRemedy(remedy, inlineCode)}`;
  return isShort(text) ? withTry(text, line) : undefined;
}
