import { signCall, toAttempt } from '../../../detector/attempt.ts';
import { findRecoveries } from '../../../detector/recovery/find.ts';
import { throwawayDigester } from '../../../store/key.ts';

const digest = throwawayDigester();

export const ok = (command, output = '') => ({ call: { kind: 'shell', command }, result: { status: 'ok', output } });

export const fails = (command, output) => ({
  call: { kind: 'shell', command },
  result: { status: 'failed', exitCode: 2, output },
});

export const edit = (path) => ({
  call: { kind: 'edit', edits: [{ path, before: 'old', after: 'new' }] },
  result: { status: 'ok', output: '' },
});

export const read = (path) => ({ call: { kind: 'read', path, input: path }, result: { status: 'ok', output: '' } });

export function attemptsOf(story, cwd = '/home/dev/shop') {
  return story.map(({ call: part, result }, at) => {
    const call = { id: `call-${at}`, tool: part.kind, cwd, ...part };
    return toAttempt({ signature: signCall(call, digest), call, result, at }, digest);
  });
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
