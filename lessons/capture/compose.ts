import type { Workspace } from '../../config/workspace.ts';
import type { Call, FinishedCall } from '../../detector/call.ts';
import { outputLines } from '../../detector/failure/output-lines.ts';
import { readFailure } from '../../detector/failure/read.ts';
import { readObstacle } from '../../detector/recovery/obstacle.ts';
import { isoDate } from '../file/dates.ts';
import { type Lesson, toLessonName } from '../lesson.ts';
import { counted, oneLine } from '../plain-text.ts';
import { redact } from '../redact.ts';
import { codeBlock, fitsInline, inlineCode, projectPath, tidyCommand, withoutErrands } from './quote.ts';
import type { Story } from './story.ts';
import { substitutionOf } from './substitution.ts';
import { joinTriggers, programOf, triggerOf } from './trigger.ts';

const MAX_STEPS = 5;
const MAX_AVOIDED = 3;
const MAX_NAME_WORDS = 7;
const MAX_QUOTED_PHRASE = 70;
const MAX_MENTION_LENGTH = 160;
const INSTEAD = 'in place of the command that failed.';
const RETRY = 'retry the command that failed.';

/** A lesson from a story's calls alone. Undefined when nothing would recognise the failure again. */
export function composeLesson({ project: { root }, now }: Workspace, story: Story): Lesson | undefined {
  // A failure of another kind was a stumble on the way, which this fix says nothing about.
  const kinds = story.failures.map(({ result }) => readObstacle(result.output).kind);
  const alike = story.failures.filter((_, index) => kinds[index] === kinds[0]);
  const [first, ...others] = alike.flatMap((failed) => triggerOf(failed) ?? []);
  const [phrase] = first?.errors ?? [];
  if (!first || !phrase) return undefined;
  const program = first.commands.length > 0 ? alike.map(programOf).find(Boolean) : undefined;
  const headline = headlineOf(phrase, alike);
  const words = toLessonName(program && !headline.includes(program) ? `${program} ${headline}` : headline);
  return {
    name: words.split('-').slice(0, MAX_NAME_WORDS).join('-'),
    description: `${program ?? 'A command'} fails with ${JSON.stringify(oneLine(headline, MAX_QUOTED_PHRASE))}`,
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

/** A path alone makes a good trigger and a poor title, so it is given the words that led up to it. */
function headlineOf(phrase: string, failures: readonly FinishedCall[]): string {
  if (phrase.includes(' ')) return phrase;
  const lines = failures.flatMap(({ result }) => outputLines(redact(result.output)));
  const words = lines.find((line) => line.includes(phrase))?.split(' ') ?? [];
  const lead = words.slice(
    0,
    Math.max(
      words.findIndex((word) => word.includes(phrase)),
      0,
    ),
  );
  const plain = lead.slice(lead.findLastIndex((word) => !/^[a-z]+$/i.test(word)) + 1);
  return [...plain, phrase.replace(/^['"]|['"]$/g, '')].join(' ');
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
