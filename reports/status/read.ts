import { UserError, type Workspace } from '../../config/index.ts';
import { inboxCounts } from '../../gate/index.ts';
import { type Activity, composeBrief, type Mutes, openActivity, openMutes, readTotals } from '../../hooks/index.ts';
import { listLessons } from '../../lessons/file/index.ts';
import { routingFor } from '../../lessons/publishing/index.ts';
import { openGuardCounts, readUsage, relistGuards, timesAnswered } from '../../lessons/recall/index.ts';
import { type ReviewSummary, summariseReviews } from '../../reviewer/index.ts';
import { findRegistered, registrationProblems } from '../../setup/index.ts';
import { type Answers, hintAnswers, lessonAnswers } from './answers.ts';
import { summariseLearning } from './learning.ts';

/** What `status --json` prints. A part that cannot be read is null, and a warning says why. */
export interface Status {
  project: string;
  mode: string;
  /** The agents that have unloop's hooks here, by the installer. */
  agents: string[];
  attempts: number;
  sessions: number;
  lastEventAt: Record<string, string>;
  /** Notes ever given, by what lay behind them. */
  noteCounts: Activity['noteCounts'];
  /** In any project, newest first. */
  recentNotes: (Omit<Activity['recentNotes'][number], 'at'> & { at: string })[];
  /** Loop reminders in any project, by rule, the most frequent first. */
  loops: { rule: string; reminders: number }[];
  /** `recalls` came with a failure, and `briefed` in a brief. */
  lessons: {
    count: number;
    recalls: number;
    briefed: number;
    helped: number;
    answers: Answers[];
    leftOutOfBrief: string[];
  } | null;
  hints: Answers[] | null;
  /** The guards in force here, with the calls that each has refused, or could only follow with a note. */
  guards: { name: string; refused: number; noted: number }[] | null;
  pending: ReturnType<typeof inboxCounts> | null;
  mutes: Mutes | null;
  reviews: ReviewSummary | null;
  learning: ReturnType<typeof summariseLearning> | null;
  warnings: string[];
}

export async function readStatus(workspace: Workspace): Promise<Status> {
  const warnings = [...workspace.configProblems];
  async function part<T>(read: () => T | Promise<T>): Promise<T | null> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warnings.push(error.message);
      return null;
    }
  }
  const totals = await part(() => readTotals(workspace.home));
  const activity = await part(() => openActivity(workspace.home).read());
  const registered = (await part(() => findRegistered(workspace))) ?? [];
  warnings.push(...((await part(() => registrationProblems(registered))) ?? []));
  return {
    project: workspace.project.location,
    mode: workspace.config.mode,
    agents: [...new Set(registered.map(({ target }) => target.agent.id))],
    attempts: totals?.attempts ?? 0,
    sessions: totals?.sessions ?? 0,
    lastEventAt: Object.fromEntries(Object.entries(totals?.lastEventAt ?? {}).map(([agent, at]) => [agent, iso(at)])),
    noteCounts: activity?.noteCounts ?? {},
    recentNotes: (activity?.recentNotes ?? []).map((note) => ({ ...note, at: iso(note.at) })).reverse(),
    loops: Object.entries(activity?.loopCounts ?? {})
      .map(([rule, reminders]) => ({ rule, reminders }))
      .sort((a, b) => b.reminders - a.reminders),
    lessons: await part(() => lessonStatus(workspace, warnings)),
    hints: await part(() => hintAnswers(workspace)),
    guards: await part(() => guardStatus(workspace)),
    pending: await part(() => inboxCounts(workspace)),
    mutes: await part(() => openMutes(workspace).read()),
    reviews: await part(() => summariseReviews(workspace)),
    learning: await part(() => summariseLearning(workspace)),
    warnings: [...new Set(warnings)],
  };
}

async function lessonStatus(workspace: Workspace, warnings: string[]): Promise<Status['lessons']> {
  const { lessons, problems } = listLessons(workspace);
  warnings.push(...problems.map(({ message }) => message));
  const usages = lessons.map((lesson) => readUsage(workspace, lesson));
  const reader = { agentId: routingFor(workspace).agentId, cwd: workspace.project.root };
  return {
    count: lessons.length,
    recalls: usages.reduce((sum, usage) => sum + timesAnswered(usage), 0),
    briefed: usages.reduce((sum, usage) => sum + Math.max(0, usage.recalls - timesAnswered(usage)), 0),
    helped: usages.reduce((sum, { helped }) => sum + helped, 0),
    answers: lessonAnswers(workspace, lessons),
    leftOutOfBrief: (await composeBrief(workspace, undefined, reader)).leftOut.map(({ name }) => name),
  };
}

async function guardStatus(workspace: Workspace): Promise<Status['guards']> {
  const counts = openGuardCounts(workspace).read();
  return (await relistGuards(workspace))
    .map(({ name }) => counts.find((one) => one.name === name) ?? { name, refused: 0, noted: 0 })
    .sort((a, b) => b.refused + b.noted - a.refused - a.noted);
}

function iso(at: number): string {
  return new Date(at).toISOString();
}
