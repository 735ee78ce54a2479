import { describeAhead, type Remedy, summaryOf } from '../../detector/index.ts';
import { inlineCode, oneLine, safeText } from '../../text/index.ts';
import type { Lesson, Trigger } from '../file/index.ts';
import { isoDate, toLessonName } from '../file/index.ts';
import type { Solution } from './solution.ts';
import { triggerFor } from './trigger.ts';

const MAX_NAME_WORDS = 8;
/** The lesson holds for other scripts too, whose agent should not be told of this one. */
const SCRIPT_PATH = / \S*\.\w{1,4}$/;
const MAX_AVOIDED = 2;
const MAX_DESCRIPTION_LENGTH = 120;

/** A lesson from a solution, less the evidence that testing it gives. Undefined when nothing would recognise the failure. */
export function composeLesson(solution: Solution, now: number): Lesson | undefined {
  const { remedy, recovery, lines } = solution;
  const when = triggerFor(lines);
  if (!when || isOneOff(remedy, when) || isForced(remedy)) return undefined;
  // Output may say anything, so it goes into the trigger and nowhere else.
  const words = toLessonName(
    `${remedy.for.replace(SCRIPT_PATH, '')} ${summaryOf(remedy, String)}`.replaceAll('_', ' '),
  );
  return {
    name: words.split('-').slice(0, MAX_NAME_WORDS).join('-'),
    description: oneLine(`${inlineCode(remedy.for)} works ${summaryOf(remedy, inlineCode)}`, MAX_DESCRIPTION_LENGTH),
    when,
    verified: isoDate(recovery.proof.at || now),
    origin: 'drafted',
    proof: recovery.hasPassed ? 'seen' : 'claimed',
    fix: describeAhead(remedy, inlineCode),
    avoid: avoidOf(solution),
    evidence: '',
  };
}

/** A remedy that was right for its own task alone. */
function isOneOff({ changes }: Remedy, { errors }: Trigger): boolean {
  const [lead] = changes;
  // What had a random name was that day's to delete.
  if (lead?.kind === 'step') return /^rm .*<id>/.test(lead.command);
  if (lead?.kind !== 'drop') return false;
  if (!lead.arg.startsWith('-')) return !errors.some((error) => error.includes(lead.arg));
  // Without its folder git works on another repository, and a quoted value is one task's question.
  return (lead.arg === '-C' && changes.length === 1) || errors.some((error) => error.includes(`${lead.arg} "`));
}

/** Git refuses in order to protect work. Whether to overrule it is for each case to say. */
function isForced({ for: command, changes }: Remedy): boolean {
  const overrules = /^(?:-[Df]|--force[\w-]*|--no-verify|--hard)$/;
  return (
    /^git (?!add\b)/.test(command) && changes.some((change) => change.kind === 'add' && overrules.test(change.arg))
  );
}

/** Only the steps that were tried in vain: that the command fails without the fix goes without saying. */
function avoidOf({ meeting }: Solution): string | undefined {
  const steps = new Set(meeting.tried.flatMap((change) => (change.kind === 'step' ? safeText(change.command) : [])));
  return (
    [...steps]
      .slice(0, MAX_AVOIDED)
      .map((command) => `- ${inlineCode(command)} did not help.`)
      .join('\n') || undefined
  );
}
