import type { Loop } from '../../../detector/index.ts';

export interface Reminder {
  /** What was observed, in counts alone. The user's line and `status` show it. */
  observed: string;
  /** For the model, without the `[unloop]` mark. With it, at most 500 characters. */
  text: string;
}

interface Wording {
  observed(count: number): string;
  nextMove: string;
}

const WORDING: Record<Loop['rule'], Wording> = {
  'blind-repeat': {
    observed: (count) => `the same call failed the same way ${count} times with no change between`,
    nextMove:
      'Read the error, name what would have to be different for the call to work, and check or change that first.',
  },
  stall: {
    observed: (count) => `the same failure came back ${count} times across changes`,
    nextMove:
      'The changes have not reached its cause. Before editing again, confirm that the changed code is what runs, ' +
      'and get one new fact: a smaller reproduction, or the actual value where it goes wrong.',
  },
  'same-error': {
    observed: (count) => `${count} calls met the same error, though worded differently`,
    nextMove:
      'The cause is probably not in the wording. Check what they all depend on: the folder, path, interpreter, ' +
      'service or permission that the error names.',
  },
  refiltering: {
    observed: (count) => `the same failing command ran ${count} times with only its output filtered differently`,
    nextMove: 'Run it once, save the whole output to a file (`> /tmp/out.log 2>&1`), and search that file.',
  },
  oscillation: {
    observed: (count) => `${count} attempts went back and forth between the same two states`,
    nextMove:
      'Each fix undoes the other. Write down what both sides require, and look for a third change that meets both.',
  },
  'rejected-edits': {
    observed: (count) => `${count} edits in a row to one file were rejected`,
    nextMove:
      'Read that part of the file as it is now, and copy a short, unique anchor from it exactly, whitespace included.',
  },
  timeouts: {
    observed: (count) => `${count} commands ran into the time limit`,
    nextMove:
      'Start the slow command in the background with its output in a file, and check on that file. ' +
      'Make sure that it is not waiting for input.',
  },
  'unconfirmed-repeat': {
    observed: (count) => `the same call printed the same error ${count} times (its exit code is unknown)`,
    nextMove: 'Print its exit code to see whether it fails, and if so deal with what the error names.',
  },
  'endless-polling': {
    observed: (count) => `${count} polls in a row got the same failure`,
    nextMove: 'What you wait for may never come. Check that its process or job is alive, and read its log.',
  },
};

/** For `same-error`, when it is the name that changes from call to call. */
const GUESSING: Wording = {
  observed: (count) => `${count} calls each asked for something that is not there`,
  nextMove: 'Stop guessing names. List or search what does exist, check which folder you are in, and choose from that.',
};

export const REFUSED_RETRY = {
  observed: 'refused an unchanged retry of a call that keeps failing',
  text:
    'Refused: this call has already failed the same way more than once, and nothing has changed since. ' +
    'Do not retry it unchanged. Go on with a different hypothesis, or ask the user. ' +
    'Any change, or a message from the user, lifts this block.',
};

export function reminderFor({ rule, attempts }: Loop): Reminder {
  const causes = new Set(attempts.map(({ symptoms, action }) => symptoms?.cause ?? action));
  const isGuessing = rule === 'same-error' && causes.size > 1 && attempts.every(({ foundNothing }) => foundNothing);
  const wording = isGuessing ? GUESSING : WORDING[rule];
  const observed = wording.observed(attempts.length);
  const text = `Observed: ${observed}. Do not retry unchanged: go on with a different hypothesis. ${wording.nextMove}`;
  return { observed, text };
}
