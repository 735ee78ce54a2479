import { describeRemedy } from '../../../detector/recovery/describe.ts';
import { Meetings } from '../../../detector/recovery/meetings.ts';

export const ROOT = '/home/dev/shop';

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

export const finished = ({ call, result }, at = 0) => ({
  at,
  call: { id: `call-${at}`, tool: call.kind, cwd: ROOT, ...call },
  result,
});

export function meetingsIn(story) {
  const meetings = new Meetings(ROOT);
  return [...story.map(finished).flatMap((call) => meetings.add(call)), ...meetings.rest()];
}

export const inWords = (remedy) => describeRemedy(remedy, (text) => `\`${text}\``);

/** The recoveries that nothing else explains, with calls given by their place in the story. */
export function recoveriesIn(story) {
  const place = ({ at }) => at;
  return meetingsIn(story)
    .filter(({ recovery }) => recovery?.isSure)
    .map(({ failures, recovery: { fix, proof, remedy } }) => ({
      shape: remedy.changes.some(({ kind }) => kind === 'step' || kind === 'edit') ? 'repair' : 'detour',
      failures: failures.map(place),
      fix: fix.map(place),
      proof: place(proof),
    }));
}
