import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from './sandbox.ts';

export const recordingPath = (name) => join(repository, 'test/fixtures/payloads', `${name}.jsonl`);

/** Payloads recorded from a real agent. */
export const recorded = (name) =>
  readFileSync(recordingPath(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
