import { findRecoveries } from '../../../detector/recovery/find.ts';
import { attemptOf, edits, fails as failsWith, passes, reads } from '../story.ts';

export const ok = passes;
export const fails = (command, output) => failsWith(command, output, 2);
export const edit = (path) => edits(path, 'old', 'new');
export const read = reads;

export function attemptsOf(story, cwd = '/home/dev/shop') {
  return story.map((step, at) => attemptOf({ ...step, cwd }, at));
}

/** Every recovery as it is found call by call, with attempts given by their place in the story. */
export function recoveriesIn(story) {
  const attempts = attemptsOf(story);
  const place = (attempt) => attempts.indexOf(attempt);
  return attempts
    .flatMap((_, at) => findRecoveries(attempts.slice(0, at + 1)))
    .map(({ shape, failures, fix, proof }) => ({
      shape,
      failures: failures.map(place),
      fix: fix.map(place),
      proof: place(proof),
    }));
}
