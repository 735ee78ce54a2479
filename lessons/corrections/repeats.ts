import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, type Digester, digestSchema, projectFolder } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { Place } from '../file/index.ts';
import type { PromptReading } from './read-prompt.ts';

const MAX_INSTRUCTIONS = 200;

const saidSchema = z.object({ id: digestSchema, prompt: digestSchema, point: digestSchema, times: z.number() });
const schema = z.object({
  said: z.array(saidSchema),
  /** The session in which the user spoke last. A command that is told of no session takes it for its own. */
  latest: z.optional(z.object({ session: digestSchema, agent: z.string() })),
});
type Prompts = z.infer<typeof schema>;
export type Said = z.infer<typeof saidSchema>;
const format: Format<Prompts> = { version: 1, schema, empty: () => ({ said: [] }) };

/** What is kept of a project's prompts: digests alone. */
export function openPrompts({ home, project }: Place): Document<Prompts> {
  return openDocument(format, join(projectFolder(home, project), 'prompts.json'));
}

/**
 * Enters a prompt's instructions in `said`, and returns how often the most repeated has now been given.
 * `point` stands for the session and how far its work has come.
 */
export function countRepeats(said: Said[], reading: PromptReading, point: Digest, digest: Digester): number {
  const prompt = digest(reading.typed);
  let most = 0;
  for (const id of new Set(reading.instructions.map(digest))) {
    const index = said.findIndex((one) => one.id === id);
    const earlier = said[index];
    // The same prompt once more is a template, or was sent again after an interruption.
    if (earlier?.prompt === prompt && (earlier.point === point || !reading.isOnlyInstructions)) continue;
    if (earlier) said.splice(index, 1);
    const times = (earlier?.times ?? 0) + 1;
    said.push({ id, prompt, point, times });
    most = Math.max(most, times);
  }
  said.splice(0, said.length - MAX_INSTRUCTIONS);
  return most;
}
