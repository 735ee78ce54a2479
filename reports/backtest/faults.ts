import { faultOfRecord, type TrackRecord } from '../../lessons/capture/index.ts';
import type { Lesson } from '../../lessons/file/index.ts';
import { codeIn } from '../../text/index.ts';

const DRAFTED_ORIGINS: readonly (string | undefined)[] = ['drafted', 'reviewer'];
/** How drafts of the first release name a replacement. */
const REPLACEMENT = /^Run `([^`\n]+)` in place of /;

/** Whether unloop wrote it unasked. Any other lesson is its author's to change. */
export function isDrafted({ origin }: Lesson): boolean {
  return DRAFTED_ORIGINS.includes(origin);
}

/** Why a lesson does badly, if it does. */
export function faultOfLesson(lesson: Lesson, record: TrackRecord): string | undefined {
  // A guard that someone wrote is meant to refuse calls that would pass.
  if (!isDrafted(lesson)) return lesson.guard ? undefined : faultOfRecord(record);
  return faultOfRecord(record) ?? (record.failures > 0 ? faultOfFix(lesson) : undefined);
}

/** A fix that cannot be followed is never seen to fail. */
function faultOfFix({ fix, avoid = '' }: Lesson): string | undefined {
  const [, command] = REPLACEMENT.exec(fix) ?? [];
  if (command === 'cd') return 'its fix runs `cd` in the place of a program';
  return command && codeIn(avoid).includes(command) ? 'its fix is the command that failed' : undefined;
}
