import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { openTranscript } from '../../agents/transcripts/read.ts';
import { claudeRows } from '../../scripts/sample/claude.ts';
import { codexRows } from '../../scripts/sample/codex.ts';
import { jsonLines } from '../../scripts/sample/session.ts';

export const START = Date.parse('2026-06-01T09:00:00Z');

export const session = (steps, more = {}) => ({
  id: randomUUID(),
  cwd: '/work/shop',
  startsAt: START,
  prompt: 'Fix the build',
  steps,
  ...more,
});

export const FORMATS = {
  'Claude Code': claudeRows,
  'Codex direct': (one) => codexRows(one, { isCodeMode: false, isLegacy: false }),
  'Codex code mode': (one) => codexRows(one, { isCodeMode: true, isLegacy: false }),
  'Codex legacy direct': (one) => codexRows(one, { isCodeMode: false, isLegacy: true }),
  'Codex legacy code mode': (one) => codexRows(one, { isCodeMode: true, isLegacy: true }),
};

/** Saves a session of the sandbox's project where its agent would, and returns it with its file. */
export function saveSession(box, steps, { format = 'Claude Code', ...more } = {}) {
  const one = session(steps, { cwd: box.project, ...more });
  const folder = format === 'Claude Code' ? '.claude/projects/shop/' : '.codex/sessions/2026/rollout-';
  return { ...one, file: box.write(join(box.userHome, `${folder}${one.id}.jsonl`), jsonLines(FORMATS[format](one))) };
}

export async function readAll(file, options) {
  const transcript = await openTranscript(file, options);
  // Where a call ends differs between files that say the same.
  const entries = [...transcript.entries].map(({ end: _, ...entry }) => entry);
  return { ...transcript, entries, calls: entries.filter(({ type }) => type === 'call') };
}

export const readRows = (box, rows, options) => readAll(box.write('rows.jsonl', jsonLines(rows)), options);
