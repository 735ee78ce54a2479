import * as z from 'zod/mini';
import { requestSchema } from '../../lessons/capture/index.ts';
import { verdictSchema } from '../../reviewer/index.ts';
import { MODEL_MARK } from '../step.ts';
import { standingLine } from '../steps/corrections/notes.ts';
import { REPORT_TOOL } from '../steps/review/notes.ts';
import { defineTool, type ServiceTool } from './tool.ts';

// Most sessions call none of these, so each loads its code when it is first called.

const search = defineTool({
  name: 'search_lessons',
  description: 'Search the fixes that earlier sessions verified. Use it when stuck on an error, and before proposing.',
  input: z.strictObject({ query: z.string().check(z.minLength(1), z.describe('An error message or a few keywords')) }),
  isReadOnly: true,
  async run({ query }, workspace) {
    const { searchForAgent } = await import('./search.ts');
    return MODEL_MARK + searchForAgent(workspace, query);
  },
});

const propose = defineTool({
  name: 'propose_change',
  description:
    'Propose a lesson, preference, convention or skill, or an edit or drop of one, for the user to approve. ' +
    "Only for a verified fix, a user's rule or a workflow that will recur and is not obvious; never for a bug in the code under work.",
  // Copilot CLI and Cline drop a service's instructions.
  extraDescription: standingLine,
  input: requestSchema,
  isReadOnly: false,
  isHarmless: true,
  async run(request, workspace) {
    const { proposeForAgent, proposalReply } = await import('./propose.ts');
    return (
      MODEL_MARK + proposalReply(workspace, proposeForAgent(workspace, request), 'call apply_proposal with its id')
    );
  },
});

const apply = defineTool({
  name: 'apply_proposal',
  description: 'Apply a pending proposal. Call it only after the user has seen that proposal and said yes.',
  input: z.strictObject({ id: z.string() }),
  isReadOnly: false,
  async run({ id }, workspace) {
    const { approve } = await import('../../gate/lazy.ts');
    approve(workspace, id);
    return `${MODEL_MARK}Applied. \`unloop undo ${id}\` takes it back.`;
  },
});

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
    await (await import('../../reviewer/lazy.ts')).takeAgentReport(context, verdict);
    return 'Recorded. Go on with your task.';
  },
});

export const TOOLS: readonly ServiceTool[] = [search, propose, apply, reportReview];
