import type { Workspace } from '../../config/index.ts';
import {
  type Call,
  type FinishedCall,
  readFailure,
  readObstacle,
  readShellLine,
  verbOf,
  WITH_VERBS,
} from '../../detector/index.ts';
import { counted, oneLine, redact } from '../../text/index.ts';
import { describeFix, isoDate, type Lesson, toLessonName } from '../file/index.ts';
import { codeBlock, fitsInline, inlineCode, projectPath, tidyCommand, withoutErrands } from './quote.ts';
import type { Story } from './story.ts';
import { substitutionOf } from './substitution.ts';
import { joinTriggers, triggerOf } from './trigger.ts';

const MAX_STEPS = 5;
const MAX_AVOIDED = 3;
const PLAIN_NAME = /^[\w.+-]{1,30}$/;
const MAX_MENTION_LENGTH = 160;
const INSTEAD = 'in place of the command that failed.';
const RETRY = 'retry the command that failed.';

/** A lesson from a story's calls alone. Undefined when nothing would recognise the failure again. */
export function composeLesson({ project: { root }, now }: Workspace, story: Story): Lesson | undefined {
  // A failure of another kind was a stumble on the way, which this fix says nothing about.
  const kinds = story.failures.map(({ result }) => readObstacle(result.output).kind);
  const alike = story.failures.filter((_, index) => kinds[index] === kinds[0]);
  const [first, ...others] = alike.flatMap((failed) => triggerOf(failed) ?? []);
  if (!first) return undefined;
  // Output may say anything, so it goes into the trigger and nowhere else.
  const task = gistOf(alike[0]?.call);
  const step = gistOf(story.fix.findLast(({ call }) => call.id !== story.proof.call.id)?.call);
  return {
    name: toLessonName(`${task ?? 'command'} ${step ? `needs ${step}` : 'fix'}`),
    description: describeFix(task),
    when: others.slice(0, MAX_AVOIDED).reduce(joinTriggers, first),
    verified: isoDate(story.at ?? now),
    origin: 'drafted',
    proof: isProofSeen(story) ? 'seen' : 'claimed',
    fix: fixOf(story, root, kinds[0] === 'missing-program'),
    avoid: avoidOf(story),
    evidence: evidenceOf(story),
    scope: story.everywhere ? 'Met in more than one project on this machine.' : undefined,
  };
}

export function isProofSeen({ proof: { call, result } }: Story): boolean {
  return result.status === 'ok' && !readFailure(call, result);
}

/** A call's program and verb, such as `git commit`. */
function gistOf(call: Call | undefined): string | undefined {
  const subject = call?.kind === 'shell' ? readShellLine(redact(call.command)).subject : undefined;
  if (!subject || !PLAIN_NAME.test(subject.program)) return undefined;
  const verb = WITH_VERBS.has(subject.program) ? verbOf(subject) : '';
  return PLAIN_NAME.test(verb) ? `${subject.program} ${verb}` : subject.program;
}

function fixOf({ failures, fix, proof }: Story, root: string, isProgramMissing: boolean): string {
  const [failed] = failures;
  const steps = [...new Set(fix.map(({ call }) => stepOf(call, failed?.call, root)))].slice(-MAX_STEPS);
  const carriesFix = fix.some(({ call }) => call.id === proof.call.id);
  const [only = ''] = steps;
  const isVariation = carriesFix && fix.length === 1 && failed;
  const change = isVariation && substitutionOf(failed.call, proof.call, { root, isProgramMissing });
  if (change) return change;
  if (steps.length > 1) {
    const lines = steps.map((step, index) => `${index + 1}. ${step}${step.includes('\n') ? '' : '.'}`);
    return [...lines, carriesFix ? `The last step goes ${INSTEAD}` : `Then ${RETRY}`].join('\n');
  }
  if (only.includes('\n')) return `${only}\n${carriesFix ? `That goes ${INSTEAD}` : `Then ${RETRY}`}`;
  return carriesFix ? `${only} ${INSTEAD}` : `${only}, then ${RETRY}`;
}

function stepOf(call: Call, failed: Call | undefined, root: string): string {
  if (call.kind === 'edit') {
    const paths = new Set(call.edits.slice(0, MAX_STEPS).map(({ path }) => inlineCode(projectPath(path, call, root))));
    return `${call.edits.every(({ before }) => before === undefined) ? 'Write' : 'Edit'} ${[...paths].join(', ')}`;
  }
  if (call.kind !== 'shell') return `Use the tool ${inlineCode(call.tool)}`;
  const command = withoutErrands(tidyCommand(call.command, call.cwd), failed);
  const isMoved = call.cwd !== failed?.cwd && !command.startsWith('cd ');
  const folder = call.cwd === root ? "the project's root" : inlineCode(projectPath('.', call, root));
  const verb = isMoved ? `In ${folder}, run` : 'Run';
  return fitsInline(command) ? `${verb} ${inlineCode(command)}` : `${verb}:\n${codeBlock(command)}`;
}

function avoidOf({ failures, proof }: Story): string {
  const failed = [...new Set(failures.map(quoteCall))].slice(0, MAX_AVOIDED);
  const worked = quoteCall(proof);
  return failed.map((quoted) => `- ${quoted}${quoted === worked ? ' before the fix' : ''}`).join('\n');
}

function evidenceOf(story: Story): string {
  const failed = counted(story.failures.length, 'failed attempt');
  const outcome = isProofSeen(story)
    ? `succeeded after ${failed}`
    : `no longer met the error after ${failed}, though it was not seen to succeed`;
  const recurrence = story.sessions > 1 ? ` The failure was met in ${story.sessions} sessions.` : '';
  return `${quoteCall(story.proof)} ${outcome}.${recurrence}`;
}

function quoteCall({ call }: FinishedCall): string {
  const [line, ...rest] = (call.kind === 'shell' ? tidyCommand(call.command, call.cwd) : call.tool).split('\n');
  return inlineCode(oneLine(`${line}${rest.length > 0 ? ' …' : ''}`, MAX_MENTION_LENGTH));
}
