import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import type { ScratchUser } from '../scratch-user.ts';

interface Settings {
  hooks: Record<string, { hooks: { command: string; args?: string[] }[] }[] | undefined>;
}

interface Reply {
  hookSpecificOutput?: { additionalContext?: string };
  systemMessage?: string;
}

export interface Heard {
  toModel: string[];
  toUser: string[];
}

/** Does what Claude Code does around a shell call: runs it, keeps a transcript and calls the registered hooks. */
export class StandInAgent {
  readonly #session = randomUUID();
  readonly #transcript: string;

  constructor(private readonly user: ScratchUser) {
    this.#transcript = join(user.root, `${this.#session}.jsonl`);
  }

  run(command: string): Heard & { output: string; exitCode: number } {
    const id = `toolu_${randomUUID()}`;
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: id };
    this.#write('assistant', { type: 'tool_use', id, name: 'Bash', input: { command } });
    this.fire('PreToolUse', call);

    const { all: output, exitCode = 1 } = execaSync(command, {
      ...this.#options(),
      shell: true,
      all: true,
      reject: false,
    });
    const content = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
    this.#write('user', { type: 'tool_result', tool_use_id: id, content, is_error: exitCode !== 0 });
    const heard =
      exitCode === 0
        ? this.fire('PostToolUse', { ...call, tool_response: { stdout: output, stderr: '' } })
        : this.fire('PostToolUseFailure', { ...call, error: content });
    return { ...heard, output, exitCode };
  }

  fire(event: string, fields: object = {}): Heard {
    const { hooks } = JSON.parse(
      readFileSync(join(this.user.userHome, '.claude', 'settings.json'), 'utf8'),
    ) as Settings;
    const common = { session_id: this.#session, transcript_path: this.#transcript, cwd: this.user.project };
    const input = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    const replies = (hooks[event] ?? [])
      .flatMap((group) => group.hooks)
      .map(({ command, args }) => execaSync(command, args ?? [], { ...this.#options(), shell: !args, input }).stdout)
      .map((text): Reply => JSON.parse(text || '{}'));
    return {
      toModel: replies.flatMap((reply) => reply.hookSpecificOutput?.additionalContext ?? []),
      toUser: replies.flatMap((reply) => reply.systemMessage ?? []),
    };
  }

  #write(role: 'assistant' | 'user', block: object): void {
    const row = {
      type: role,
      uuid: randomUUID(),
      sessionId: this.#session,
      cwd: this.user.project,
      timestamp: new Date(),
    };
    appendFileSync(this.#transcript, `${JSON.stringify({ ...row, message: { role, content: [block] } })}\n`);
  }

  #options(): { cwd: string; env: Record<string, string>; extendEnv: false } {
    return { cwd: this.user.project, env: this.user.env, extendEnv: false };
  }
}
