import { verdictSchema } from '../../reviewer/verdict.ts';
import { REPORT_TOOL } from '../notes/review.ts';
import { defineTool, type ServiceTool } from './tool.ts';

const reportReview = defineTool({
  name: REPORT_TOOL,
  description:
    "Reports a subagent's verdict on a failure, only when an [unloop] note has asked for one. " +
    'known_loop: a listed lesson covers it (name it in `lesson`, which is otherwise null). ' +
    'novel_exploration: new, and its fix would help a later session. routine_failure: an ordinary part of the work.',
  input: verdictSchema,
  isReadOnly: false,
  isHarmless: true,
  isListed: (config) => config.reviewer.backend === 'agent',
  async run(verdict, context) {
    await (await import('../../reviewer/agent-report.ts')).takeAgentReport(context, verdict);
    return 'Recorded. Go on with your task.';
  },
});

export const reviewTools: ServiceTool[] = [reportReview];
