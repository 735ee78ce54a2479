import { DAY, MINUTE } from '../../config/index.ts';
import { isoDate } from '../../lessons/file/index.ts';

/** Counts by the user's calendar day, as days since 1970. */
export type DailyCounts = Map<number, number>;

export function dayOf(time: number): number {
  return Math.floor((time - new Date(time).getTimezoneOffset() * MINUTE) / DAY);
}

export function countOnDay(counts: DailyCounts, time: number): void {
  if (time > 0) counts.set(dayOf(time), (counts.get(dayOf(time)) ?? 0) + 1);
}

/** `2026-06-01`. */
export function dateOfDay(day: number): string {
  return isoDate(day * DAY);
}
