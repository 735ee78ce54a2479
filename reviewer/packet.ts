import { type CallEntry, openTranscript } from '../agents/index.ts';
import type { Digest, Digester } from '../config/index.ts';
import { type FinishedCall, signCall } from '../detector/index.ts';
import type { StoredLesson } from '../lessons/file/index.ts';
import { clip, type Excerpt, excerptOf } from './excerpt.ts';
import type { ReviewJob } from './job.ts';

const TRANSCRIPT_TAIL_BYTES = 16 * 1024 * 1024;
const MAX_GOAL_CHARACTERS = 1000;
const MAX_LINE_CHARACTERS = 300;
const MAX_FIX_CHARACTERS = 600;
const MAX_DRAFT_CHARACTERS = 2000;
/** A last prompt may be a mere "go on". */
const GOAL_PROMPTS = 3;

export const INSTRUCTIONS = `A coding agent has met the failure under "failure". Decide what kind it is.
- known_loop: one of the "lessons" is about this same problem, even if in other words, and its fix applies. Name it in "lesson".
- novel_exploration: no lesson covers it, and it comes from the environment, the tools or a convention of the project, so its fix would help a later session.
- routine_failure: an ordinary part of the work, such as a failing test of the code being written, a typo or a passing outage. No later session would gain from a lesson.
- uncertain: the evidence does not show which.
"attempts" are the agent's recent calls, oldest first; one without "error" did not fail. "draft", if there is one, is the lesson that would be proposed.
"lesson" is null unless the verdict is known_loop. "reason" is one sentence. "confidence" is from 0 to 1.`;

interface Packet {
  goal?: string;
  attempts: Omit<Excerpt, 'id'>[];
  failure: Omit<Excerpt, 'id'>;
  lessons: { name: string; description: string; when: string; fix: string }[];
  draft?: string;
}

export async function buildPacket(
  { transcript, attempts, marks, failure, others }: ReviewJob,
  { lessons, draft, digest }: { lessons: readonly StoredLesson[]; draft?: string; digest: Digester },
): Promise<Packet> {
  const { prompts, calls } = await readRecent(transcript, attempts, digest, marks);
  const excerpts = attempts.flatMap((id) => {
    const call = calls.get(id);
    return [failure, ...others].find((excerpt) => excerpt.id === id) ?? (call ? excerptOf(call, digest) : []);
  });
  return {
    goal: prompts.map((text) => clip(text, MAX_GOAL_CHARACTERS / prompts.length)).join('\n\n') || undefined,
    attempts: excerpts.map(withoutId),
    failure: withoutId(failure),
    lessons: lessons.map(({ name, description, when, fix }) => ({
      name,
      description: clip(description, MAX_LINE_CHARACTERS),
      when: clip(JSON.stringify(when), MAX_LINE_CHARACTERS),
      fix: clip(fix, MAX_FIX_CHARACTERS),
    })),
    draft: draft && clip(draft, MAX_DRAFT_CHARACTERS),
  };
}

function withoutId({ id: _id, ...excerpt }: Excerpt): Omit<Excerpt, 'id'> {
  return excerpt;
}

/** The calls with these ids, and the last prompts before them. Other calls, such as ignored ones, are left alone. */
export async function readRecent(
  file: string | undefined,
  ids: readonly Digest[],
  digest: Digester,
  marks: ReviewJob['marks'] = [],
): Promise<{ prompts: string[]; calls: Map<Digest, FinishedCall> }> {
  let prompts: string[] = [];
  const calls = new Map<Digest, CallEntry>();
  try {
    for (const entry of file ? (await openTranscript(file, { tailBytes: TRANSCRIPT_TAIL_BYTES })).entries : []) {
      if (entry.type === 'prompt') prompts = [...prompts, entry.text].slice(-GOAL_PROMPTS);
      if (entry.type !== 'call') continue;
      if (ids.includes(digest(entry.call.id))) calls.set(digest(entry.call.id), entry);
      const action = marks.length > 0 && signCall(entry.call, digest).action;
      // Of the calls that did the same, the one that ended nearest to the hook.
      for (const { id, at } of marks.filter((mark) => mark.action === action)) {
        if (Math.abs(entry.at - at) < Math.abs((calls.get(id)?.at ?? 0) - at)) calls.set(id, entry);
      }
    }
  } catch {
    // A transcript may be unwritten, gone or unreadable. The failure in the job is enough to ask about.
  }
  return { prompts, calls };
}
