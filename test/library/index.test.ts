import { expect, test } from 'vitest';
import { createDetector } from '../../library/index.ts';

const call = { tool: 'bash', cwd: '/srv/shop', kind: 'shell', command: 'make' };
const result = { status: 'failed', exitCode: 2, output: 'make: *** No targets.  Stop.' };
const fail = (detector, n) => detector.observe({ ...call, id: `call-${n}` }, result, n * 1000);

test('a loop keeps its key, and has a reminder at first and when its count doubles', () => {
  const detector = createDetector();
  const [first, ...loops] = [1, 2, 3, 4].map((n) => fail(detector, n));
  expect(first).toBeUndefined();
  expect(loops.map(({ key, attempts, reminder }) => [key, attempts, Boolean(reminder)])).toEqual([
    [loops[0].key, 2, true],
    [loops[0].key, 3, false],
    [loops[0].key, 4, true],
  ]);
});

test('settings are obeyed, the user is heard, and detectors share nothing', () => {
  const [patient, asked] = [createDetector({ detection: { blindRepeats: 3 } }), createDetector()];
  for (const detector of [patient, asked]) fail(detector, 1);
  asked.hear('Try it once more');
  expect([fail(patient, 2), fail(asked, 2)]).toEqual([undefined, undefined]);
  expect(fail(patient, 3).rule).toBe('blind-repeat');
});

test('what is not valid is refused by name', () => {
  expect(() => createDetector({ detection: { blindRepeat: 3 } })).toThrow('detection.blindRepeat: unknown key');
  expect(() => createDetector().observe({ ...call, id: 'a' }, { status: 'failed' }, 0)).toThrow('result.output');
  expect(() => createDetector().observe({ ...call, id: 'a' }, result)).toThrow(/\bat: /);
});
