import { errorMessage, type ReviewerSettings, type Workspace } from '../config/index.ts';
import { withBackend } from './backends/index.ts';
import { BackendError } from './problem.ts';

interface ReviewerCheck {
  ok: boolean;
  summary: string;
  remedy?: string;
}

/** Whether the backend can be used, and what it would be sent. No model is called. */
export async function checkReviewer(workspace: Pick<Workspace, 'host' | 'config'>): Promise<ReviewerCheck> {
  const { reviewer } = workspace.config;
  if (reviewer.backend === 'off') return { ok: true, summary: 'off: no model is started and nothing is sent' };
  if (reviewer.backend === 'agent') {
    const summary =
      "agent: asks your own agent to consult a subagent and report through unloop's service, which only Claude Code " +
      `and Codex have. It is given the names of lessons, ${describeCaps(reviewer)}. Isolation: prompt_only`;
    return { ok: true, summary };
  }
  try {
    return await withBackend(workspace, ({ destination, isolation }) => ({
      ok: true,
      summary:
        `${reviewer.backend}: sends ${describePacket(reviewer)} to ${destination}, ` +
        `${describeCaps(reviewer)}. Isolation: ${isolation}`,
    }));
  } catch (error) {
    const remedy = error instanceof BackendError ? error.remedy : undefined;
    return {
      ok: false,
      summary: `${reviewer.backend}: not used, because ${errorMessage(error)}`,
      remedy: remedy ?? 'Mend that, or set reviewer.backend to "off".',
    };
  }
}

export function describePacket({ maxAttempts, maxLessons }: ReviewerSettings): string {
  return `your last prompts, up to ${maxAttempts} recent calls with their errors, and up to ${maxLessons} lessons, all redacted,`;
}

export function describeCaps({ sessionGapMinutes, maxCallsPerDay }: ReviewerSettings): string {
  return `at most once in ${sessionGapMinutes} minutes a session and ${maxCallsPerDay} times a day`;
}
