import { absoluteLocation, type CallEntry } from '../../agents/index.ts';
import type { Digester } from '../../config/index.ts';
import { type Meeting, Meetings } from '../../detector/index.ts';
import type { Evidence } from '../../lessons/capture/index.ts';
import { locate, withinLimit } from '../../lessons/capture/index.ts';
import type { FailureTally } from './failures.ts';
import type { ProjectSite } from './sites.ts';
import type { Thread } from './thread.ts';

const MAX_PROJECTS = 200;
/** Sessions and subagents of one file that are followed at once. */
const MAX_THREADS = 12;
const MAX_ID_LENGTH = 200;
/** A project's evidence is cut down to its limit whenever it has grown this much. */
const TRIMMED_EVERY = 500;

/** A recovery by the ids of its calls. */
export interface Example {
  session: string;
  failure: string;
  fix: string[];
  proof: string;
}

interface Options {
  onRecovery?: (recovery: Example) => void;
  digest?: Digester;
}

interface Followed {
  meetings: Meetings<CallEntry>;
  site: ProjectSite;
  file: string;
  /** The obstacles whose recovery has been told: one is enough for a session. */
  told: Set<string>;
}

/** Finds the meetings with obstacles in what a scan reads, for its report and as each project's evidence. */
export class MeetingTally {
  readonly #threads = new Map<Thread, Followed>();
  readonly #projects = new Map<string, { site: ProjectSite; evidence: Evidence }>();
  /** Calls that a resumed session copied from its past, where they have been counted. */
  readonly #copies = new WeakSet<CallEntry>();
  readonly #failures: FailureTally;
  readonly #options: Options;

  constructor(failures: FailureTally, options: Options) {
    this.#failures = failures;
    this.#options = options;
  }

  get projects(): { site: ProjectSite; evidence: Evidence }[] {
    return [...this.#projects.values()];
  }

  add(entry: CallEntry, thread: Thread, { file, isCopy }: { file: string; isCopy: boolean }): void {
    if (isCopy) this.#copies.add(entry);
    const followed = this.#follow(thread, file);
    for (const meeting of followed.meetings.add(entry)) if (!isCopy) this.#keep(meeting, followed);
  }

  endFile(): void {
    for (const thread of this.#threads.keys()) this.#end(thread);
  }

  #follow(thread: Thread, file: string): Followed {
    const { site } = thread;
    const known = this.#threads.get(thread);
    if (known?.site.project.id === site.project.id) return known;
    const [oldest] = this.#threads.keys();
    if (known) this.#end(thread);
    else if (oldest && this.#threads.size >= MAX_THREADS) this.#end(oldest);
    const followed = { meetings: new Meetings<CallEntry>(site.top), site, file, told: new Set<string>() };
    this.#threads.set(thread, followed);
    const evidence = this.#evidenceOf(site);
    if (evidence && evidence.transcripts.at(-1) !== absoluteLocation(file))
      evidence.transcripts.push(absoluteLocation(file));
    return followed;
  }

  #end(thread: Thread): void {
    const followed = this.#threads.get(thread);
    this.#threads.delete(thread);
    for (const meeting of followed?.meetings.rest() ?? []) {
      if (followed && !meeting.failures.every((one) => this.#copies.has(one))) this.#keep(meeting, followed);
    }
  }

  #keep(meeting: Meeting<CallEntry>, followed: Followed): void {
    const { site, file } = followed;
    const { digest } = this.#options;
    const isResumed = meeting.failures.slice(0, 1).some((first) => this.#copies.has(first));
    if (meeting.ending !== 'noise') this.#failures.add(meeting, site, isResumed);
    this.#tell(meeting, followed);
    const evidence = this.#evidenceOf(site);
    if (!evidence || !digest) return;
    const located = locate(meeting, absoluteLocation(file), site.top, digest);
    // It goes on from where the earlier session left it, and is no second meeting.
    if (isResumed) evidence.sightings = evidence.sightings.filter(({ first }) => first.id !== located[0]?.first.id);
    evidence.sightings.push(...located);
    if (evidence.sightings.length % TRIMMED_EVERY === 0) evidence.sightings = withinLimit(evidence.sightings);
  }

  #tell({ causes: [cause], failures: [first], recovery }: Meeting<CallEntry>, { told }: Followed): void {
    if (!first || !recovery?.isSure || recovery.isRoutine) return;
    const { fix, proof } = recovery;
    const example = {
      session: first.session,
      failure: first.call.id,
      fix: fix.map(({ call }) => call.id),
      proof: proof.call.id,
    };
    const keys = [cause.id, `${example.proof} ${example.fix}`];
    if (keys.some((key) => told.has(key)) || example.failure.length > MAX_ID_LENGTH) return;
    for (const key of keys) told.add(key);
    this.#options.onRecovery?.(example);
  }

  #evidenceOf(site: ProjectSite): Evidence | undefined {
    const { id } = site.project;
    if (this.#options.digest && !this.#projects.has(id) && this.#projects.size < MAX_PROJECTS)
      this.#projects.set(id, { site, evidence: { sightings: [], transcripts: [] } });
    return this.#projects.get(id)?.evidence;
  }
}
