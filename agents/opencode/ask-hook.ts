import { spawn } from 'node:child_process';
import { tryParseJson } from '../../text/index.ts';
import { textField } from '../payload.ts';

export interface Reply {
  additionalContext?: string;
  systemMessage?: string;
}

/** Runs `unloop hook opencode` on one payload. Whatever goes wrong, the reply is empty. */
export function askHook([program = '', ...args]: readonly string[], payload: object, limitMs: number): Promise<Reply> {
  const output = new Promise<string>((resolve, reject) => {
    const input = JSON.stringify(payload);
    const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
    const limit = setTimeout(() => {
      child.kill('SIGKILL');
      reject();
    }, limitMs).unref();
    let text = '';
    child.on('error', reject).on('close', () => {
      clearTimeout(limit);
      resolve(text);
    });
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      text += chunk;
    });
    child.stdin.on('error', reject).end(input);
  });
  return output.then(tryParseJson).then(
    (reply) => ({
      additionalContext: textField(reply, 'additionalContext'),
      systemMessage: textField(reply, 'systemMessage'),
    }),
    () => ({}),
  );
}
