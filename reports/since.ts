import { DAY, HOUR, UsageError } from '../config/index.ts';

const UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY };
const AGE = /^(\d{1,6}) ?(h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d.*))?$/;

/** An age such as `30d`, or an ISO date, which without a zone is the user's own. */
export function parseSince(value: string, now: number): number {
  const text = value.trim().toLowerCase();
  const [, amount, unit = ''] = AGE.exec(text) ?? [];
  if (amount) return now - Number(amount) * (UNITS[unit.charAt(0)] ?? 0);
  const [, date = '', clock = '00:00'] = DATE.exec(text) ?? [];
  const time = Date.parse(`${date}T${clock.toUpperCase()}`);
  // Date.parse takes 30 February for a day in March.
  if (date && !Number.isNaN(time) && new Date(date).toISOString().startsWith(date)) return time;
  throw new UsageError(`--since ${value}: expected an age such as 12h, 30d or 4w, or a date such as 2026-06-01`);
}
