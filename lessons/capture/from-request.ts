import { UserError, type Workspace } from '../../config/index.ts';
import type { ChangeList } from '../../gate/index.ts';
import { codeIn, comparable, oneLine, redact, safeText } from '../../text/index.ts';
import {
  findLesson,
  formatLesson,
  isoDate,
  type Lesson,
  lintLesson,
  listLessons,
  type StoredLesson,
  toLessonName,
} from '../file/index.ts';
import { dropLesson, editLesson, newLesson } from './lesson-changes.ts';
import type { LessonRequest } from './request.ts';
import { isSameTopic } from './topics.ts';
import { joinTriggers } from './trigger.ts';

/** A lesson written with the whole session in view is worth about as much as a draft met in two sessions. */
const VALUE = 5;

/** A new lesson on a topic that is already covered becomes an edit of the lesson that covers it. */
export function changesForRequest(workspace: Workspace, request: LessonRequest, isProofSeen: boolean): ChangeList {
  const { action = 'NEW', name, reason, home } = request;
  const { lessons } = listLessons(workspace);
  const details = { origin: 'agent', reason, value: VALUE, isProofSeen };
  const written = (base: Partial<Lesson>): Lesson =>
    linted(workspace, withFields(base, request, workspace, isProofSeen));
  if (action !== 'NEW') {
    const old = findLesson(lessons, name, home);
    if (!old) throw new UserError(`There is no lesson named ${JSON.stringify(name)}. Search the lessons for its name.`);
    return action === 'DROP' ? dropLesson(old, { ...details, isProofSeen: false }) : edited(old, written(old), details);
  }
  const lesson = written({});
  const old = lessons.find((other) => (!home || other.home === home) && isSameTopic(other, lesson));
  if (!old)
    return newLesson(workspace, lesson, home ?? 'project', { ...details, key: topicKey(lesson), isTopical: true });
  const { guard, unless = old.unless } = lesson;
  const base = { ...old, when: lesson.when, guard, unless };
  return edited(old, linted(workspace, { ...written(base), when: joinedTrigger(old, lesson) }), details);
}

/** A guard and a lesson for a failure have triggers of two kinds, and then the newer one stands. */
function joinedTrigger(old: Lesson, { when, guard }: Lesson): Lesson['when'] {
  if (old.when === 'always' || when === 'always' || old.guard !== guard) return when;
  if (!guard) return joinTriggers(old.when, when);
  const commands = [...new Set([...old.when.commands, ...when.commands])];
  const paths = [...new Set([...(old.when.paths ?? []), ...(when.paths ?? [])])];
  return { commands, errors: [], ...(paths.length > 0 && { paths }) };
}

/** What a lesson comes down to, whatever its name and wording: its trigger, and the commands of its fix. */
function topicKey({ when, fix }: Lesson): string {
  const trigger =
    when === 'always' ? [when] : when.errors.length > 0 ? when.errors : [...when.commands, ...(when.paths ?? [])];
  const code = when === 'always' ? [] : codeIn(fix);
  return `lesson ${JSON.stringify([trigger, code.length > 0 ? code : [fix]].map((texts) => texts.map(comparable).sort()))}`;
}

function edited(old: StoredLesson, lesson: Lesson, details: Parameters<typeof editLesson>[2]): ChangeList {
  const said = (one: Lesson): string => formatLesson({ ...one, verified: undefined, proof: undefined });
  if (said(old) === said(lesson)) throw new UserError(`The lesson ${old.name} already says this.`);
  return editLesson(old, lesson, details);
}

function withFields(base: Partial<Lesson>, request: LessonRequest, { now }: Workspace, isProofSeen: boolean): Lesson {
  const guard = (request.guard ?? (request.paths?.length ? true : base.guard)) || undefined;
  // A rule rests on the user's word, and has no run to show.
  const {
    description = base.description,
    fix = base.fix,
    evidence = base.evidence ?? (guard && request.reason),
  } = request;
  const name = base.name ?? toLessonName(redact(request.name));
  const when = guard ? guardTriggerFor(request, base.when) : triggerFor(request, base.when);
  if (!name || !description || !when || !fix || !evidence) {
    const fields = {
      name,
      description,
      [guard ? 'commands or paths' : 'errors, commands or always']: when,
      fix,
      evidence,
    };
    const missing = Object.entries(fields).flatMap(([field, value]) => (value ? [] : field));
    throw new UserError(`A lesson needs: ${missing.join('; ')}.`);
  }
  const { avoid = base.avoid, facts = base.facts, drift = base.drift, scope = base.scope } = request;
  const verification = request.fix !== undefined && {
    verified: isoDate(now),
    proof: isProofSeen ? ('seen' as const) : ('claimed' as const),
  };
  const origin = base.name ? base.origin : 'agent';
  const unless = request.unless ?? base.unless;
  const trigger = { when, guard, unless: unless?.length ? unless : undefined };
  return { ...base, ...verification, ...trigger, name, description, origin, fix, avoid, facts, evidence, drift, scope };
}

/** A model may well call a guarded rule `always` too, which is passed over. */
function guardTriggerFor(request: LessonRequest, old?: Lesson['when']): Lesson['when'] | undefined {
  if (request.errors?.length)
    throw new UserError('A guard acts before the call. Give `commands` or `paths`, and no `errors`.');
  const kept = old === 'always' ? undefined : old;
  const { commands = kept?.commands ?? [], paths = kept?.paths ?? [] } = request;
  return commands.length + paths.length > 0 ? { commands, errors: [], ...(paths.length > 0 && { paths }) } : undefined;
}

function triggerFor({ always, commands, errors }: LessonRequest, old?: Lesson['when']): Lesson['when'] | undefined {
  const hasLists = Boolean(commands?.length || errors?.length);
  if (always && hasLists) throw new UserError('Give either `always`, or `errors` and `commands`.');
  if (always || (old === 'always' && !hasLists && always === undefined)) return 'always';
  const kept = old === 'always' ? undefined : old;
  const when = { commands: commands ?? kept?.commands ?? [], errors: errors ?? kept?.errors ?? [] };
  return when.commands.length + when.errors.length > 0 ? when : undefined;
}

/** The agent never saw the file, so each finding comes with its line's text. */
function linted({ config }: Workspace, lesson: Lesson): Lesson {
  const file = formatLesson(lesson);
  const lines = file.split('\n');
  const findings = lintLesson(file, { config }).map(({ line, message, rule }) =>
    rule === 'secret'
      ? `line ${line}: ${message}`
      : `line ${line} (${oneLine(safeText(lines[line - 1] ?? ''), 60)}): ${message}`,
  );
  if (findings.length > 0)
    throw new UserError(`Nothing was proposed. Mend this and try again:\n${findings.join('\n')}`);
  return lesson;
}
