import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../config/durations.ts';
import { parseSince } from '../../reports/since.ts';

const NOW = Date.parse('2026-06-10T12:00:00Z');

test.each([
  ['12h', NOW - 12 * HOUR],
  ['30 Days', NOW - 30 * DAY],
  ['2w', NOW - 14 * DAY],
  ['2026-06-01', new Date(2026, 5, 1).getTime()],
  ['2026-06-01 09:30', new Date(2026, 5, 1, 9, 30).getTime()],
  ['2026-06-01T09:30:00.000Z', Date.UTC(2026, 5, 1, 9, 30)],
])('%s is understood', (text, time) => {
  expect(parseSince(text, NOW)).toBe(time);
});

test.each(['', '30', '3m', '01/02/2026', '2026-02-30', '2026-13-01', 'yesterday'])(
  '%j is refused, not guessed at',
  (text) => {
    expect(() => parseSince(text, NOW)).toThrow('expected an age such as');
  },
);
