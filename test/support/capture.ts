import { failed, ran, timedSteps } from '../../scripts/sample/session.ts';
import { edit, failure, success } from './claude-payloads.ts';
import { inProcess } from './in-process.ts';
import { saveSession } from './transcripts.ts';

export const NO_IDENTITY =
  'Author identity unknown\n\n*** Please tell me who you are.\n\nfatal: empty ident name not allowed';
export const NO_PYTEST = 'bash: line 1: pytest: command not found';

export const IDENTITY_STEPS = [
  failed('git commit -m "Mend the parser"', NO_IDENTITY, 128),
  ran('git config user.email dev@example.com && git config user.name Dev'),
  ran('git commit -m "Mend the parser"', '[main 1a2b3c4] Mend the parser'),
];
export const HARD_IDENTITY_STEPS = [IDENTITY_STEPS[0], ...IDENTITY_STEPS];

/** Plays a Claude Code session's calls to the hooks and saves its transcript. `send` gives it further payloads. */
export async function playSession(box, steps, { cwd = box.project, ...fields } = {}) {
  const session = saveSession(box, steps, { cwd });
  const hook = inProcess(box);
  const send = (payload) => hook({ session_id: session.id, cwd, transcript_path: session.file, ...fields, ...payload });
  for (const [step, key] of timedSteps(session)) await send({ ...payloadOf(step, cwd), tool_use_id: `toolu_${key}` });
  return { ...session, send };
}

function payloadOf(step, cwd) {
  if (step.kind === 'edit') return edit(`${cwd}/${step.path}`, step.before, step.after);
  return step.exitCode === 0 ? success(step.command, step.output) : failure(step.command, step.output, step.exitCode);
}
