import * as z from 'zod/mini';
import type { Workspace } from '../../config/workspace.ts';
import { requestSchema } from '../../lessons/capture/request.ts';
import { approve } from '../../lessons/gate/propose.ts';
import type { StoredLesson } from '../../lessons/lesson.ts';
import { listLessons } from '../../lessons/library.ts';
import { plainText, shorten } from '../../lessons/plain-text.ts';
import { redact } from '../../lessons/redact.ts';
import { searchLessons } from '../../lessons/search.ts';
import { isDoubtful } from '../../lessons/usage.ts';
import { proposeForAgent } from '../capture/agent-proposal.ts';
import { openMutes } from '../mutes.ts';
import { MODEL_MARK } from '../notes/marks.ts';
import { proposalReply } from '../notes/proposals.ts';
import { defineTool, type ServiceTool } from './tool.ts';

const MAX_RESULTS = 3;
const MAX_LESSON_LENGTH = 1500;

const search = defineTool({
  name: 'search_lessons',
  description: 'Search the fixes that earlier sessions verified. Use it when stuck on an error, and before proposing.',
  input: z.strictObject({ query: z.string().check(z.minLength(1), z.describe('An error message or a few keywords')) }),
  isReadOnly: true,
  run({ query }, workspace) {
    const muted = openMutes(workspace).read().lessons;
    const lessons = listLessons(workspace).lessons.filter(({ name }) => !muted.includes(name));
    const found = searchLessons(lessons, query, MAX_RESULTS).map((lesson) => present(workspace, lesson));
    return MODEL_MARK + (found.join('\n\n') || 'No lesson matches.');
  },
});

const propose = defineTool({
  name: 'propose_change',
  description:
    'Propose a lesson, or an edit or drop of one, for the user to approve. ' +
    'Only for a verified fix or a correction that will recur and is not obvious; never for a bug in the code under work.',
  input: requestSchema,
  isReadOnly: false,
  run: (request, workspace) =>
    MODEL_MARK + proposalReply(workspace, proposeForAgent(workspace, request), 'call apply_proposal with its id'),
});

const apply = defineTool({
  name: 'apply_proposal',
  description: 'Apply a pending proposal. Call it only after the user has seen that proposal and said yes.',
  input: z.strictObject({ id: z.string() }),
  isReadOnly: false,
  run({ id }, workspace) {
    const { title } = approve(workspace, id);
    return `${MODEL_MARK}Applied: ${title}. \`unloop undo ${id}\` takes it back.`;
  },
});

export const lessonTools: ServiceTool[] = [search, propose, apply];

function present(workspace: Workspace, lesson: StoredLesson): string {
  const doubt = isDoubtful(workspace, lesson) ? ', doubtful: it has lately failed when followed' : '';
  const text = shorten(plainText(redact(lesson.text)).trim(), MAX_LESSON_LENGTH);
  return `Lesson ${lesson.name} (${lesson.home}${doubt})\n${text}`;
}
