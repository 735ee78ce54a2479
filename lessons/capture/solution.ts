import type { CallEntry } from '../../agents/index.ts';
import type { Digest, Digester } from '../../config/index.ts';
import type { Adjustment } from '../../detector/index.ts';
import {
  type Cause,
  changeKey,
  type FinishedCall,
  type Meeting,
  type Obstacle,
  type Recovery,
  type Remedy,
  type Verdict,
} from '../../detector/index.ts';
import { REDACTED, safeText } from '../../text/index.ts';
import type { Located, Location } from './evidence.ts';
import { readMeetings } from './transcript-meetings.ts';

/** Transcripts that are tried for one line's example, and failures that are read for its other wordings. */
const MAX_TRIES = 3;
const MAX_WORDINGS = 4;

/** What the evidence says of one obstacle, with the text of its best example. It is never stored. */
export interface Solution {
  remedy: Remedy;
  /** The example that the remedy was read from. */
  meeting: Meeting<CallEntry>;
  recovery: Recovery<CallEntry>;
  /** Failures that show the obstacle, each with the line that it is known by. */
  lines: ShownLine[];
}

export interface ShownLine {
  cause: Cause;
  failure: FinishedCall;
  /** The task of the command that failed. */
  task: string;
}

/** Undefined when no transcript of a recovery is left. */
export async function readSolution(obstacle: Obstacle<Located>, digest: Digester): Promise<Solution | undefined> {
  const solution = await readExample(obstacle[0], digest);
  if (!solution) return undefined;
  for (const { cause, sightings } of obstacle) solution.lines.push(...(await readLatest(cause, sightings, digest)));
  return solution;
}

/** A line as each of the latest sessions met it. */
export async function readLatest(id: Digest, sightings: readonly Located[], digest: Digester): Promise<ShownLine[]> {
  const latest = [...new Map(sightings.map((one) => [one.session, one])).values()].slice(-MAX_WORDINGS);
  const read = await Promise.all(latest.map((one) => readMeetings({ ...one, calls: [one.first] }, digest)));
  return read.flatMap((meetings) => meetings ?? []).flatMap((meeting) => lineOf(meeting, id, digest));
}

/** The remedy that won the vote, in the words of one of its voters. */
export async function readExample(
  verdict: Pick<Verdict, 'cause' | 'changes' | 'varied'> & { voters: Location[] },
  digest: Digester,
): Promise<Solution | undefined> {
  const keyOf = (change: Adjustment): Digest => digest(changeKey(change));
  for (const voter of verdict.voters.slice(0, MAX_TRIES)) {
    const meetings = (await readMeetings(voter, digest)) ?? [];
    const meeting = meetings.find(({ recovery }) =>
      recovery?.remedy.changes.some((change) => keyOf(change) === verdict.changes[0]),
    );
    if (!meeting?.recovery) continue;
    const { recovery } = meeting;
    const won = verdict.changes.flatMap((key) => recovery.remedy.changes.filter((change) => keyOf(change) === key));
    const changes = won.map((change) => (verdict.varied.includes(keyOf(change)) ? withPlaceholder(change) : change));
    const lines = meetings.flatMap((one) => lineOf(one, verdict.cause, digest));
    return { remedy: withoutSecrets({ ...recovery.remedy, changes }), meeting, recovery, lines };
  }
  return undefined;
}

function lineOf({ causes, failures: [failure], task }: Meeting, id: Digest, digest: Digester): ShownLine[] {
  const cause = causes.find((one) => digest(one.id) === id);
  return cause && failure ? [{ cause, failure, task }] : [];
}

function withPlaceholder(change: Adjustment): Adjustment {
  if (change.kind === 'set') return { ...change, value: '<value>' };
  if (change.kind !== 'step') return change;
  return { ...change, command: change.command.replace(/^(git config (?:--\S+ )*\S+ |export \w+=).*/, '$1<value>') };
}

/** Each text is redacted as part of its command, where its neighbours show that it is a secret. */
export function withoutSecrets({ for: command, changes }: Remedy): Remedy {
  const within = (lead: string, text: string): string => {
    const safe = safeText(lead + text);
    return (safe.startsWith(lead) ? safe.slice(lead.length) : REDACTED).replaceAll(REDACTED, '<secret>');
  };
  const head = within('', command);
  const safe = changes.map((change): Adjustment => {
    if (change.kind === 'set') return { ...change, value: within(`${change.name}=`, change.value) };
    const lead = change.kind === 'add' || change.kind === 'drop' ? `${head} ` : '';
    const fields = Object.entries(change).map(([key, value]) => [
      key,
      typeof value === 'string' && key !== 'kind' ? within(lead, value) : value,
    ]);
    return Object.fromEntries(fields) as Adjustment;
  });
  return { for: head, changes: safe };
}

/** One key for each obstacle, so that it is proposed once however it is fixed. */
export function draftKey(cause: Digest): string {
  return `draft ${cause}`;
}
