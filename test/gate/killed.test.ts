import { existsSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listArchived } from '../../gate/archive.ts';
import { readHistory } from '../../gate/history.ts';
import { hasJournal, journalFile } from '../../gate/journal.ts';
import { approve, propose } from '../../gate/propose.ts';
import { undo } from '../../gate/undo.ts';
import { change, create, drop, gateBox, lessonText, listOf } from '../support/gate.ts';
import { filesUnder } from '../support/sandbox.ts';

const ROUNDS = 16;
const EACH = 8;

async function boxWithLessons() {
  const box = await gateBox();
  const some = (prefix) => Array.from({ length: EACH }, (_, n) => `${prefix}-${n}`);
  const save = (name) => box.write(box.lessonFile(name), lessonText(name));
  const changes = [
    ...some('dropped').map((name) => drop(save(name), lessonText(name), 'lesson')),
    ...some('edited').map((name) => change(save(name), lessonText(name), lessonText(name, 'Run `make`.'), 'lesson')),
    ...some('new').map((name) => create(box.lessonFile(name), lessonText(name), 'lesson')),
  ];
  const folder = dirname(changes[0].file);
  const textsAt = (side) => Object.fromEntries(changes.filter((one) => one[side]).map((one) => [one.file, one[side]]));
  const onDisk = () => Object.fromEntries(filesUnder(folder).map((file) => [file, box.read(file)]));
  return { ...box, changes, folder, textsAt, onDisk };
}

/** Kills an `approve` some time after `hasBegun`, unless it ends first. */
async function killApprove(box, id, hasBegun, delay) {
  const child = box.run(['approve', id, '--yes']);
  while (child.exitCode === null && !hasBegun()) await sleep(0);
  await sleep(delay);
  child.kill('SIGKILL');
  await child;
}

test('kill -9 at any moment of an approve leaves all of it or none, once the next command has run', async () => {
  const box = await boxWithLessons();
  const { workspace, home, changes, textsAt, onDisk } = box;
  const moments = [
    () => existsSync(`${dirname(journalFile(home))}/apply.lock`),
    () => hasJournal(home),
    () => !existsSync(changes[0].file),
    () => existsSync(changes.at(-1).file),
  ];
  let interruptions = 0;
  for (const [round, delay] of fc.sample(fc.nat(12), { seed: 7, numRuns: ROUNDS }).entries()) {
    const { id } = propose(workspace, listOf(changes, { key: `round ${round}` }));
    await killApprove(box, id, moments[round % moments.length], delay);
    const next = await box.run(['pending', '--json']);
    if (next.stderr.includes('was interrupted')) interruptions++;

    const isApplied = JSON.parse(next.stdout).proposals.length === 0;
    expect(onDisk()).toEqual(textsAt(isApplied ? 'after' : 'before'));
    expect(listArchived(workspace).filter(({ reason }) => reason !== 'Undone')).toHaveLength(isApplied ? EACH : 0);
    expect(readHistory(home).some((entry) => entry.id === id)).toBe(isApplied);
    if (!isApplied) approve(workspace, id);
    undo(workspace, id);
    expect(onDisk()).toEqual(textsAt('before'));
  }
  expect(interruptions).toBeGreaterThan(0);
  expect(readdirSync(dirname(journalFile(home))).filter((name) => name.endsWith('.corrupt'))).toEqual([]);
});
