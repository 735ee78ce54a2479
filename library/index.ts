// What `import … from 'unloop'` gives: the detector, for an agent of one's own.

import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { type Digest, type Digester, describeIssues, detectionSettings } from '../config/index.ts';
import { advance, type DetectorEvent, emptyWindow, type History, type Loop, signCall } from '../detector/index.ts';
import { reminderFor } from '../hooks/index.ts';
import type * as Api from './api.d.ts';

const settingsSchema = z.strictObject(detectionSettings);
const text = z.optional(z.string());
const common = { id: z.string(), tool: z.string(), cwd: z.string() };
const edit = z.object({ path: z.string(), before: text, after: text });

const finishedSchema = z.object({
  call: z.discriminatedUnion('kind', [
    z.object({ ...common, kind: z.literal('shell'), command: z.string() }),
    z.object({ ...common, kind: z.literal('edit'), edits: z.array(edit) }),
    z.object({ ...common, kind: z.literal('read'), path: text, input: z.unknown() }),
    z.object({ ...common, kind: z.enum(['mcp', 'other']), input: z.unknown() }),
  ]),
  result: z.object({
    status: z.enum(['ok', 'failed', 'unknown', 'skipped']),
    exitCode: z.optional(z.number()),
    output: z.string(),
  }),
  at: z.number(),
});

/** These digests never leave memory, and so need no key. */
const digest: Digester = (value) => createHash('sha256').update(value).digest('base64url').slice(0, 12) as Digest;

export function createDetector(given: Api.Settings = {}): Api.Detector {
  const settings = checked(settingsSchema, given);
  let history: History = { window: emptyWindow() };
  const enter = (event: DetectorEvent): Loop | undefined => {
    const advanced = advance(history, event, settings, digest);
    history = advanced.history;
    return advanced.observed?.loop;
  };
  return {
    observe(call, result, at) {
      const finished = checked(finishedSchema, { call, result, at });
      const loop = enter({ ...finished, type: 'call', signature: signCall(call, digest) });
      if (!loop) return undefined;
      const reminder = loop.isReminderDue ? reminderFor(loop).text : undefined;
      return { rule: loop.rule, key: loop.key, attempts: loop.attempts.length, reminder };
    },
    hear(message) {
      enter({ type: 'message', text: checked(z.string(), message) });
    },
  };
}

function checked<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new TypeError(`unloop: ${describeIssues(schema, value).join('; ')}`);
  return parsed.data;
}
