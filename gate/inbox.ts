import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { DAY, type Digest, digestSchema, UserError, type Workspace } from '../config/index.ts';
import { type Document, type Format, openDigester, openDocument } from '../store/index.ts';
import { actionSchema, idSchema, kindSchema } from './change-list.ts';
import { staleness } from './staleness.ts';

const storedChangeSchema = z.object({
  action: actionSchema,
  kind: kindSchema,
  file: z.string(),
  reason: z.string(),
  /** A hash of the text that it is based on. */
  base: z.optional(z.string()),
  splices: z.array(z.object({ line: z.number(), remove: z.number(), insert: z.string() })),
});

/** Identifies what is proposed, so that the user is asked once. Without a project it is asked in all of them. */
const topicSchema = z.object({ key: digestSchema, project: z.optional(z.string()) });

const proposalSchema = z.extend(topicSchema, {
  id: idSchema,
  title: z.string(),
  origin: z.string(),
  value: z.number(),
  at: z.number(),
  isProofSeen: z.boolean(),
  sessions: z.optional(z.number()),
  /** The user has reworded it. */
  isEdited: z.optional(z.boolean()),
  /** The worktree that it was made in. */
  root: z.string(),
  allowedFolder: z.optional(z.string()),
  changes: z.array(storedChangeSchema),
});

const decisionSchema = z.extend(topicSchema, { standing: z.enum(['applied', 'rejected', 'replaced']) });
const schema = z.object({ proposals: z.array(proposalSchema), decisions: z.array(decisionSchema) });

export type StoredChange = z.infer<typeof storedChangeSchema>;
export type ProposalTopic = z.infer<typeof topicSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type Decision = z.infer<typeof decisionSchema>;
type Inbox = z.infer<typeof schema>;
export type WholeInbox = Inbox & { overflow: Proposal[] };

const format: Format<Inbox> = { version: 1, schema, empty: () => ({ proposals: [], decisions: [] }), durable: true };

export const listFormat: Format<Pick<Inbox, 'proposals'>> = {
  version: 1,
  schema: z.pick(schema, { proposals: true }),
  empty: () => ({ proposals: [] }),
  durable: true,
};

export function openInbox(home: string): Document<Inbox> {
  return openDocument(format, join(home, 'gate', 'inbox.json'));
}

/**
 * `change` edits the inbox and its overflow: the proposals that were archived for lack of room. The overflow is
 * written first, so a crash can leave a proposal in both, and never in neither.
 */
export function updateInbox<Result>(home: string, change: (inbox: WholeInbox) => Result): Result {
  return openInbox(home).update((stored) => {
    const whole = withOverflow(home, stored);
    const result = change(whole);
    const document = openOverflow(home);
    if (whole.overflow.length > 0 || existsSync(document.file)) {
      document.update((overflow) => Object.assign(overflow, { proposals: whole.overflow }));
    }
    Object.assign(stored, { proposals: whole.proposals, decisions: whole.decisions });
    return result;
  });
}

/** This project's proposals and those for all projects, the most valuable first. */
export function waitingProposals(workspace: Workspace): Proposal[] {
  const { proposals } = openInbox(workspace.home).read();
  return seenFrom(workspace, proposals).filter((proposal) => isWaiting(proposal, workspace));
}

/** Those left untouched for too long, those that cannot apply, and those for which the inbox had no room. */
export function archivedProposals(workspace: Workspace): Proposal[] {
  const { proposals, overflow } = readInbox(workspace.home);
  return seenFrom(workspace, [...proposals, ...overflow]).filter(
    (proposal) => overflow.includes(proposal) || !isWaiting(proposal, workspace),
  );
}

/** Judged afresh each time, so one that cannot apply on this branch is back when its files are. */
export function isWaiting(proposal: Proposal, workspace: Workspace): boolean {
  return !isExpired(proposal, workspace) && !staleness(proposal);
}

export function isExpired({ at }: Proposal, { now, config }: Workspace): boolean {
  return now - at >= config.proposals.archiveDays * DAY;
}

/** Ids are unique across projects, so one can be answered from anywhere. */
export function findProposal({ home }: Workspace, id: string): Proposal {
  const proposal = unanswered(readInbox(home)).find((candidate) => candidate.id === id);
  if (!proposal) throw new UserError(`No proposal has the id ${id}. \`unloop pending\` lists them.`);
  return proposal;
}

/** What became of the change list with this key, as seen from this project. */
export function standingOf(workspace: Workspace, key: string): 'pending' | Decision['standing'] | undefined {
  const topic = { key: digestKey(workspace, key), project: workspace.project.id };
  const inbox = readInbox(workspace.home);
  if (unanswered(inbox).some((proposal) => covers(proposal, topic))) return 'pending';
  return inbox.decisions.findLast((decision) => covers(decision, topic))?.standing;
}

export function unanswered({ proposals, overflow }: WholeInbox): Proposal[] {
  return [...proposals, ...overflow];
}

export function digestKey({ home }: Workspace, key: string): Digest {
  return openDigester(home)(key);
}

/** Takes the topic out of the inbox and remembers the answer. Doing it twice changes nothing. */
export function decide(home: string, { key, project, standing }: Decision): void {
  const isOther = (topic: ProposalTopic): boolean => topic.key !== key || topic.project !== project;
  updateInbox(home, (inbox) => {
    inbox.overflow = inbox.overflow.filter(isOther);
    inbox.proposals = inbox.proposals.filter(isOther);
    inbox.decisions = [...inbox.decisions.filter(isOther), { key, project, standing }];
  });
}

export function covers(wider: ProposalTopic, topic: ProposalTopic): boolean {
  return wider.key === topic.key && isSeenFrom(wider, topic.project);
}

export function isSeenFrom(topic: Pick<ProposalTopic, 'project'>, project: string | undefined): boolean {
  return topic.project === undefined || topic.project === project;
}

export function byValue(a: Proposal, b: Proposal): number {
  return b.value - a.value || b.at - a.at;
}

function seenFrom({ project }: Workspace, proposals: readonly Proposal[]): Proposal[] {
  return proposals.filter((proposal) => isSeenFrom(proposal, project.id)).sort(byValue);
}

function readInbox(home: string): WholeInbox {
  return withOverflow(home, openInbox(home).read());
}

/** Leaves out of the overflow what has come back to the inbox, or has been rejected there. */
function withOverflow(home: string, inbox: Inbox): WholeInbox {
  const newer = [...inbox.proposals, ...inbox.decisions.filter(({ standing }) => standing === 'rejected')];
  const keys = new Set(newer.map(({ key }) => key));
  const overflow = openOverflow(home)
    .read()
    .proposals.filter((proposal) => !keys.has(proposal.key) || !newer.some((topic) => covers(topic, proposal)));
  return { ...inbox, overflow };
}

/** A file of its own, since version 0.1 cuts the inbox to its limit. */
function openOverflow(home: string): Document<Pick<Inbox, 'proposals'>> {
  return openDocument(listFormat, join(home, 'gate', 'overflow.json'));
}
