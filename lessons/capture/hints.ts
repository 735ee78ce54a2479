import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, digestSchema, projectFolder } from '../../config/index.ts';
import type { Obstacle, Verdict } from '../../detector/index.ts';
import { WEIGHTS } from '../../detector/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import { contentHash, type Place } from '../file/index.ts';
import { type Located, locationSchema } from './evidence.ts';

const MAX_HINTS = 60;
const MAX_EXAMPLES = 2;
const MAX_GIVEN = 300;
/** A hint stops once it has been followed in vain this often since it last helped. */
const MAX_FAILED = 2;

const hintSchema = z.object({
  /** What `status` shows and `mute` takes. It is made from digests, like all the rest. */
  name: z.string(),
  cause: digestSchema,
  /** Every line of its obstacle, by which its draft may be known. */
  lines: z.array(digestSchema),
  changes: z.array(digestSchema),
  varied: z.array(digestSchema),
  /** The sessions in which the remedy worked, of which the first few are kept. */
  sessions: z.number(),
  voters: z.array(z.extend(locationSchema, { session: digestSchema })),
});

const givenSchema = z.object({
  name: z.string(),
  session: digestSchema,
  /** The session itself, or one of its subagents. */
  thread: digestSchema,
  outcome: z.optional(z.enum(['helped', 'failed'])),
});

const schema = z.object({ hints: z.array(hintSchema), given: z.array(givenSchema) });

/** A remedy that has won its vote, as the little that a hook needs in order to find its text. */
export type Hint = z.infer<typeof hintSchema>;
export type Hints = z.infer<typeof schema>;
type Given = z.infer<typeof givenSchema>;

const format: Format<Hints> = { version: 1, schema, empty: () => ({ hints: [], given: [] }) };

export function openHints({ home, project }: Place): Document<Hints> {
  return openDocument(format, join(projectFolder(home, project), 'hints.json'));
}

/** Also settles what came of the hints that were given, by what their sessions went on to do. */
export function renewHints(place: Place, obstacles: readonly Obstacle<Located>[]): void {
  const document = openHints(place);
  if (obstacles.length === 0 && document.read().hints.length === 0) return;
  document.update((data) => {
    const verdicts = obstacles.flatMap((obstacle) => obstacle.map((verdict) => ({ verdict, obstacle })));
    for (const given of data.given) {
      const { verdict } = verdicts.find((one) => nameOf(one.verdict) === given.name) ?? {};
      given.outcome = (verdict && outcomeIn(verdict, given.session)) ?? given.outcome;
    }
    data.hints = verdicts
      .filter(({ verdict }) => isWellSupported(verdict) && !hasStopped(data.given, nameOf(verdict)))
      .slice(0, MAX_HINTS)
      .map(({ verdict, obstacle }) => toHint(verdict, obstacle));
  });
}

/** False when this session or subagent has had it. */
export function noteGiven(place: Place, given: Given): boolean {
  return openHints(place).update((data) => {
    if (data.given.some(({ name, thread }) => name === given.name && thread === given.thread)) return false;
    data.given = [...data.given, given].slice(-MAX_GIVEN);
    return true;
  });
}

export function timesHelped(place: Place, obstacle: Obstacle<Located>): number {
  const names = obstacle.map(nameOf);
  return openHints(place)
    .read()
    .given.filter(({ name, outcome }) => outcome === 'helped' && names.includes(name)).length;
}

/** The lines that an obstacle is known by, and the likeliest that came with them. */
export function linesOf(obstacle: Obstacle<Located>): Digest[] {
  const others = obstacle.flatMap(
    ({ voters, weight }) => voters[0]?.causes.filter((one) => one.weight >= weight) ?? [],
  );
  return [...new Set([...obstacle.map(({ cause }) => cause), ...others.map(({ id }) => id)])];
}

/** Nobody reads a hint before the agent does, so a line that hardly reads like an error needs a second session. */
function isWellSupported({ weight, support }: Verdict<Located>): boolean {
  return weight >= WEIGHTS.error || (weight > 0 && support >= 2);
}

function outcomeIn({ sightings, changes: [lead] }: Verdict<Located>, session: Digest): Given['outcome'] {
  const own = sightings.filter((one) => one.session === session);
  if (own.some(({ changes }) => changes.some(({ key }) => key === lead))) return 'helped';
  return own.some(({ tried }) => tried.some((key) => key === lead)) ? 'failed' : undefined;
}

function hasStopped(given: readonly Given[], hint: string): boolean {
  const outcomes = given.flatMap(({ name, outcome }) => (name === hint && outcome) || []);
  return outcomes.length - 1 - outcomes.lastIndexOf('helped') >= MAX_FAILED;
}

function toHint(verdict: Verdict<Located>, obstacle: Obstacle<Located>): Hint {
  const { cause, changes, varied, voters } = verdict;
  const examples = voters.filter(({ session }, at) => voters.findIndex((one) => one.session === session) === at);
  return {
    name: nameOf(verdict),
    cause,
    lines: linesOf(obstacle),
    changes,
    varied,
    sessions: examples.length,
    voters: examples
      .slice(0, MAX_EXAMPLES)
      .map(({ session, transcript, rootDepth, calls }) => ({ session, transcript, rootDepth, calls })),
  };
}

function nameOf({ cause, changes }: Verdict<Located>): string {
  return `hint-${Buffer.from(contentHash(`${cause} ${changes[0]}`), 'base64url').toString('hex', 0, 4)}`;
}
