import { closeSync, fstatSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { errorCode } from '../config/index.ts';
import { tryParseJson } from '../text/index.ts';
import { openPrivateFile } from './private-file.ts';
import { readIfPresent } from './versioned-file.ts';

const MAX_LOG_BYTES = 32 * 1024;

const entrySchema = z.object({ at: z.number(), where: z.string(), kind: z.string() });
export type LoggedError = z.infer<typeof entrySchema>;

export function errorLogFile(home: string): string {
  return join(home, 'errors.log');
}

/** Keeps where and what kind, never the message, which may quote a command or a path. Never throws. */
export function logError(home: string, where: string, error: unknown): void {
  const kind = errorCode(error) ?? (error instanceof Error ? error.name : 'Error');
  const file = errorLogFile(home);
  try {
    const descriptor = openPrivateFile(file, 'a');
    let size: number;
    try {
      writeSync(descriptor, `${JSON.stringify({ at: Date.now(), where, kind })}\n`);
      size = fstatSync(descriptor).size;
    } finally {
      closeSync(descriptor);
    }
    if (size > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  } catch {
    // A full disk or a read-only home leaves nowhere to report to; `doctor` finds those by trying to write.
  }
}

/** Oldest first. */
export function readErrorLog(home: string): LoggedError[] {
  const file = errorLogFile(home);
  return [`${file}.old`, file]
    .flatMap((part) => (readIfPresent(part) ?? '').split('\n'))
    .flatMap((line) => entrySchema.safeParse(tryParseJson(line)).data ?? []);
}
