import { createInterface } from 'node:readline/promises';
import { UserError } from '../config/index.ts';
import { plainJson, plainText } from '../text/index.ts';

/** Everything printed passes through `plainText`: lessons, paths and transcripts must not drive the terminal. */
export function print(text = ''): void {
  process.stdout.write(`${plainText(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(plainJson(`${JSON.stringify(value, null, 2)}\n`));
}

export function warn(text: string): void {
  process.stderr.write(`unloop: ${plainText(text)}\n`);
}

export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The trimmed answer; undefined when the user ends the input with Ctrl-D or Ctrl-C. */
export async function ask(question: string): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stdout });
  try {
    const closed = new Promise<undefined>((resolve) => reader.once('close', () => resolve(undefined)));
    const answer = (
      await Promise.race([reader.question(`${plainText(question)} `).catch(() => undefined), closed])
    )?.trim();
    if (answer === undefined) print();
    return answer;
  } finally {
    reader.close();
  }
}

/** `--yes` answers it. Without that and without a terminal it throws, so that nothing is written. */
export async function confirm(question: string, options: { yes?: boolean }): Promise<boolean> {
  if (options.yes) return true;
  if (!isInteractive()) throw new UserError('Nothing was written. Add --yes to confirm without a terminal.');
  const answer = await ask(`${question} [y/N]`);
  if (answer === undefined) throw new UserError('Cancelled.');
  return /^y(es)?$/i.test(answer);
}
