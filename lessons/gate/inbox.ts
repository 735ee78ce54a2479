import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, digestSchema } from '../../config/digest.ts';
import { DAY } from '../../config/durations.ts';
import { UserError } from '../../config/errors.ts';
import type { Workspace } from '../../config/workspace.ts';
import { type Document, type Format, openDocument } from '../../store/document.ts';
import { openDigester } from '../../store/key.ts';
import { actionSchema, idSchema, kindSchema } from './change-list.ts';

const MAX_DECISIONS = 2000;

const storedChangeSchema = z.object({
  action: actionSchema,
  kind: kindSchema,
  file: z.string(),
  reason: z.string(),
  /** A hash of the text that it is based on. */
  base: z.optional(z.string()),
  splices: z.array(z.object({ line: z.number(), remove: z.number(), insert: z.string() })),
});

/** One question to the user. Without a project it is asked in all of them. */
const topicSchema = z.object({ key: digestSchema, project: z.optional(z.string()) });

const proposalSchema = z.extend(topicSchema, {
  id: idSchema,
  title: z.string(),
  origin: z.string(),
  value: z.number(),
  at: z.number(),
  isProofSeen: z.boolean(),
  sessions: z.optional(z.number()),
  /** The worktree that it was made in. */
  root: z.string(),
  allowedFolder: z.optional(z.string()),
  changes: z.array(storedChangeSchema),
});

const decisionSchema = z.extend(topicSchema, { standing: z.enum(['applied', 'rejected', 'replaced']) });
const schema = z.object({ proposals: z.array(proposalSchema), decisions: z.array(decisionSchema) });

export type StoredChange = z.infer<typeof storedChangeSchema>;
export type Topic = z.infer<typeof topicSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Inbox = z.infer<typeof schema>;

const format: Format<Inbox> = { version: 1, schema, empty: () => ({ proposals: [], decisions: [] }), durable: true };

export function openInbox(home: string): Document<Inbox> {
  return openDocument(format, join(home, 'gate', 'inbox.json'));
}

/** This project's proposals and those for all projects, the most valuable first. */
export function waitingProposals(workspace: Workspace): Proposal[] {
  return proposalsHere(workspace).filter((proposal) => !isArchived(proposal, workspace));
}

export function archivedProposals(workspace: Workspace): Proposal[] {
  return proposalsHere(workspace).filter((proposal) => isArchived(proposal, workspace));
}

export function isArchived({ at }: Proposal, { now, config }: Workspace): boolean {
  return now - at >= config.proposals.archiveDays * DAY;
}

/** Ids are unique across projects, so one can be answered from anywhere. */
export function findProposal({ home }: Workspace, id: string): Proposal {
  const { proposals } = openInbox(home).read();
  const proposal = proposals.find((candidate) => candidate.id === id);
  if (!proposal) throw new UserError(`No proposal has the id ${id}. \`unloop pending\` lists them.`);
  return proposal;
}

/** What became of the change list with this key, as seen from this project. */
export function standingOf(workspace: Workspace, key: string): 'pending' | Decision['standing'] | undefined {
  const topic = { key: digestKey(workspace, key), project: workspace.project.id };
  const { proposals, decisions } = openInbox(workspace.home).read();
  if (proposals.some((proposal) => covers(proposal, topic))) return 'pending';
  return decisions.findLast((decision) => covers(decision, topic))?.standing;
}

export function digestKey({ home }: Workspace, key: string): Digest {
  return openDigester(home)(key);
}

/** Takes the topic out of the inbox and remembers the answer. Doing it twice changes nothing. */
export function decide(home: string, { key, project, standing }: Decision): void {
  const isOther = (topic: Topic): boolean => topic.key !== key || topic.project !== project;
  openInbox(home).update((inbox) => {
    inbox.proposals = inbox.proposals.filter(isOther);
    inbox.decisions = [...inbox.decisions.filter(isOther), { key, project, standing }].slice(-MAX_DECISIONS);
  });
}

export function covers(wider: Topic, topic: Topic): boolean {
  return wider.key === topic.key && isSeenFrom(wider, topic.project);
}

export function isSeenFrom(topic: Pick<Topic, 'project'>, project: string | undefined): boolean {
  return topic.project === undefined || topic.project === project;
}

export function byValue(a: Proposal, b: Proposal): number {
  return b.value - a.value || b.at - a.at;
}

function proposalsHere({ home, project }: Workspace): Proposal[] {
  const { proposals } = openInbox(home).read();
  return proposals.filter((proposal) => isSeenFrom(proposal, project.id)).sort(byValue);
}
