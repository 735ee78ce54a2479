import type { Workspace } from '../../config/index.ts';
import { isSeenFrom, readHistory, shortPath } from '../../gate/index.ts';
import { markersProblem } from '../../lessons/corrections/index.ts';
import { lacksBackend, openJobs } from '../../reviewer/index.ts';
import { counted } from '../../text/index.ts';

const RECENT_PROMOTIONS = 5;

export interface LearningSummary {
  /** Applied and not undone, the newest first. */
  promotions: { id: string; title: string; file: string; at: string }[];
  /** Absent while `distill` is off. */
  distilling?: {
    waiting: number;
    /** Why the first of those has not been done yet. */
    delay?: string;
    /** Of the recent sessions, those that a model read. */
    distilled: number;
    /** Why the local draft is standing in for the model. */
    fallback?: string;
  };
  /** Why the user's markers file cannot be used. */
  markersProblem?: string;
}

export function summariseLearning(workspace: Workspace): LearningSummary {
  const history = readHistory(workspace.home).filter((entry) => isSeenFrom(entry, workspace.project.id));
  const promotions = history
    .filter(({ id, origin, undoes }) => origin === 'promotion' && !undoes && !history.some((one) => one.undoes === id))
    .slice(-RECENT_PROMOTIONS)
    .reverse()
    .map(({ id, title, at, changes }) => {
      return { id, title, file: shortPath(workspace, changes[0]?.file ?? ''), at: new Date(at).toISOString() };
    });
  const distilling = workspace.config.distill ? summariseDistilling(workspace) : undefined;
  return { promotions, distilling, markersProblem: markersProblem(workspace) };
}

/** No lines when there is nothing to tell. */
export function describeLearning({ promotions, distilling, markersProblem }: LearningSummary): string[] {
  return [
    ...promotions.map(({ id, title, file }) => `${title}: applied to ${file} (\`unloop undo ${id}\`)`),
    distilling && `Distilling: ${counted(distilling.distilled, 'recent session')} read, ${distilling.waiting} waiting`,
    distilling?.delay && `  It will be tried again: ${distilling.delay}.`,
    distilling?.fallback && `  It fell back to the local draft: ${distilling.fallback}.`,
    markersProblem && `Corrections are not being noticed: ${markersProblem}`,
  ].filter((line) => typeof line === 'string');
}

function summariseDistilling(workspace: Workspace): LearningSummary['distilling'] {
  const { jobs, finished } = openJobs(workspace).read();
  const { config } = workspace;
  const tried = finished.filter(({ outcome }) => outcome !== 'too_small');
  return {
    waiting: jobs.length,
    delay: jobs[0]?.problem,
    distilled: tried.filter(({ outcome }) => outcome !== 'fell_back').length,
    fallback: lacksBackend(config)
      ? `reviewer.backend is "${config.reviewer.backend}", and distilling needs claude, codex or command`
      : tried.at(-1)?.problem,
  };
}
