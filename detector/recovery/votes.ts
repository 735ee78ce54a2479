import * as z from 'zod/mini';
import { type Digest, type Digester, digestSchema } from '../../config/index.ts';
import { WEIGHTS } from '../failure/causes.ts';
import { ENDINGS, type Meeting } from './meetings.ts';
import { changeKey } from './remedy.ts';

export const sightingSchema = z.object({
  session: digestSchema,
  task: digestSchema,
  failures: z.number(),
  causes: z.array(z.object({ id: digestSchema, weight: z.number() })),
  ending: z.enum(ENDINGS),
  /** `key` is the same whatever value a change had that day, and `value` is not. */
  changes: z.array(z.object({ key: digestSchema, value: digestSchema })),
  tried: z.array(digestSchema),
  isSure: z.boolean(),
  hasPassed: z.boolean(),
});

/** A meeting with an obstacle, once its text is gone. */
export type Sighting = z.infer<typeof sightingSchema>;

export function toSighting(
  { causes, failures, task, ending, tried, recovery }: Meeting,
  session: string,
  digest: Digester,
): Sighting {
  return {
    session: digest(session),
    task: digest(task),
    failures: failures.length,
    causes: causes.map(({ id, weight }) => ({ id: digest(id), weight })),
    ending,
    changes: (recovery?.remedy.changes ?? []).map((change) => ({
      key: digest(changeKey(change)),
      value: digest(JSON.stringify(change)),
    })),
    tried: [...new Set(tried.map((change) => digest(changeKey(change))))],
    isSure: recovery?.isSure ?? false,
    hasPassed: recovery?.hasPassed ?? false,
  };
}

/** What the evidence says of one line of output. */
export interface Verdict<S extends Sighting = Sighting> {
  cause: Digest;
  weight: number;
  /** Every meeting with it. */
  sightings: S[];
  /** The changes that its recoveries share, the best supported first. */
  changes: Digest[];
  /** Those whose value no two sessions share, so that it is the task's. */
  varied: Digest[];
  /** The recoveries that voted for them, the best example first. */
  voters: S[];
  support: number;
}

/** Lines that one remedy gets past, the likeliest first. */
export type Obstacle<S extends Sighting = Sighting> = [Verdict<S>, ...Verdict<S>[]];

/** A recovery that an edit could explain too counts this much. */
const UNSURE_VOTE = 0.5;
/** The share of a remedy's voters that must have made another change for it to belong to the remedy. */
const SHARED = 2 / 3;
const LASTING_SESSIONS = 3;
const MAX_LINES = 4;

/** The obstacles for which a remedy has won, the best supported first. The sightings are oldest first. */
export function findObstacles<S extends Sighting>(sightings: readonly S[]): Obstacle<S>[] {
  const obstacles: Obstacle<S>[] = [];
  const chosen: Verdict<S>[] = [];
  for (const verdict of judgeCauses(sightings)) {
    const isExplained = (sighting: S): boolean => chosen.some((other) => other.sightings.includes(sighting));
    // Lines that come and go together are one obstacle, which the likeliest of them names.
    if (verdict.voters.filter(isExplained).length * 2 >= verdict.voters.length) continue;
    const twin = obstacles.find(([first]) => first.changes[0] === verdict.changes[0]);
    if (twin && (twin.length >= MAX_LINES || (verdict.weight < WEIGHTS.advice && verdict.support < 2))) continue;
    if (twin) twin.push(verdict);
    else obstacles.push([verdict]);
    chosen.push(verdict);
  }
  return obstacles;
}

/** Every line that a remedy has won for, the likeliest cause first. */
function judgeCauses<S extends Sighting>(sightings: readonly S[]): Verdict<S>[] {
  const byCause = new Map<Digest, { weight: number; sightings: S[] }>();
  for (const sighting of sightings) {
    for (const { id, weight } of sighting.causes) {
      const entry = byCause.get(id) ?? { weight, sightings: [] };
      entry.sightings.push(sighting);
      byCause.set(id, entry);
    }
  }
  const rank = ({ weight, support }: Verdict<S>): number => weight + Math.log2(support);
  return [...byCause]
    .flatMap(([cause, entry]) => vote(cause, entry.weight, entry.sightings) ?? [])
    .sort((a, b) => rank(b) - rank(a) || sessionsOf(b.sightings) - sessionsOf(a.sightings));
}

export function sessionsOf(sightings: readonly Sighting[]): number {
  return new Set(sightings.map(({ session }) => session)).size;
}

function vote<S extends Sighting>(cause: Digest, weight: number, sightings: S[]): Verdict<S> | undefined {
  const having = (key: Digest): S[] => sightings.filter(({ changes }) => changes.some((change) => change.key === key));
  const ended = (ending: Sighting['ending']): number => sessionsOf(sightings.filter((one) => one.ending === ending));
  const scoreOf = (key: Digest): number =>
    supportOf(having(key)) - sessionsOf(sightings.filter(({ tried }) => tried.includes(key)));
  // Of two that are level, the one of more sessions wins, and then the later one.
  const keys = [...new Set(sightings.toReversed().flatMap(({ changes }) => changes.map(({ key }) => key)))];
  const [lead] = keys.toSorted((a, b) => scoreOf(b) - scoreOf(a) || sessionsOf(having(b)) - sessionsOf(having(a)));
  if (!lead) return undefined;
  const voters = having(lead);
  const isKnown = weight >= WEIGHTS.advice;
  const against = ended('retry') + (isKnown ? 0 : ended('edit') * UNSURE_VOTE);
  // A line that many sessions meet is not their own code's, so an edit beside its remedy explains less.
  const isLasting = weight >= WEIGHTS.error && sessionsOf(sightings) >= LASTING_SESSIONS;
  const votes = supportOf(sightings.filter(({ changes }) => changes.length > 0));
  if ((votes < 1 && !isLasting) || scoreOf(lead) <= against) return undefined;
  if (ended('noise') > (isKnown ? supportOf(voters) : 0)) return undefined;

  const shared = keys.filter(
    (key) => voters.filter((one) => having(key).includes(one)).length >= voters.length * SHARED,
  );
  const changes = [lead, ...shared.filter((key) => key !== lead)];
  // The best example has all of the remedy, surely, with the usual value and for the usual command.
  const merit = (one: S): number =>
    one.changes.filter(({ key }) => changes.includes(key)).length * 4 +
    Number(one.isSure) * 2 +
    shareOf(voters, ({ changes: theirs }) =>
      theirs.some(({ value }) => value === one.changes.find(({ key }) => key === lead)?.value),
    ) +
    shareOf(sightings, ({ task }) => task === one.task) +
    Number(one.hasPassed) / 10;
  const varied = changes.filter((key) => varies(voters, key));
  return {
    cause,
    weight,
    sightings,
    changes,
    varied,
    voters: voters.toReversed().sort((a, b) => merit(b) - merit(a)),
    support: supportOf(voters),
  };
}

/** A session has one vote, however often it met the obstacle. */
function supportOf(voters: readonly Sighting[]): number {
  const sure = sessionsOf(voters.filter(({ isSure }) => isSure));
  return sure + (sessionsOf(voters) - sure) * UNSURE_VOTE;
}

function varies(voters: readonly Sighting[], key: Digest): boolean {
  const values = new Map(
    voters.map(({ session, changes }) => [session, changes.find((one) => one.key === key)?.value]),
  );
  return values.size > 1 && new Set(values.values()).size === values.size;
}

function shareOf<S>(all: readonly S[], isOne: (one: S) => boolean): number {
  return all.filter(isOne).length / all.length;
}
