import { errorMessage, type Workspace } from '../../config/index.ts';
import { checkReviewer } from '../../reviewer/index.ts';
import { type AgentDiagnosis, checkAgents } from './agents.ts';
import { checkConfig, checkErrorLog, checkHome, checkSetAside } from './home.ts';
import { checkStrayLessons } from './lessons.ts';

type Check = (workspace: Workspace) => AgentDiagnosis[] | Promise<AgentDiagnosis[]>;

const CHECKS: Record<string, Check> = {
  config: checkConfig,
  home: checkHome,
  state: checkSetAside,
  errors: checkErrorLog,
  lessons: checkStrayLessons,
  async reviewer(workspace) {
    const { ok, summary, remedy } = await checkReviewer(workspace);
    return [{ check: 'reviewer', level: ok ? 'ok' : 'problem', message: summary, remedy }];
  },
  registration: checkAgents,
};

/** A check that cannot run is a finding too, and the others still run. */
export async function examine(workspace: Workspace): Promise<AgentDiagnosis[]> {
  const findings: AgentDiagnosis[] = [];
  for (const [check, run] of Object.entries(CHECKS)) {
    try {
      findings.push(...(await run(workspace)));
    } catch (error) {
      findings.push({
        check,
        level: 'problem',
        message: errorMessage(error),
        remedy: 'Mend that, and run this again.',
      });
    }
  }
  return findings;
}
