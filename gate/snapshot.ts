import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { UserError } from '../config/index.ts';
import { contentHash } from '../lessons/file/index.ts';
import { writeAtomically } from '../store/index.ts';

export const snapshotSchema = z.union([
  z.object({ type: z.literal('absent') }),
  z.object({ type: z.literal('file'), base64: z.string(), mode: z.number() }),
  z.object({ type: z.literal('link'), target: z.string() }),
]);

/** All that is needed to put one directory entry back exactly. */
export type Snapshot = z.infer<typeof snapshotSchema>;

export const ABSENT: Snapshot = { type: 'absent' };

export function fileSnapshot(content: Buffer | string, mode: number): Snapshot {
  return { type: 'file', base64: Buffer.from(content).toString('base64'), mode: mode & 0o777 };
}

export function takeSnapshot(path: string): Snapshot {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return ABSENT;
  if (stats.isSymbolicLink()) return { type: 'link', target: readlinkSync(path) };
  if (!stats.isFile()) throw new UserError(`${path} is not a regular file.`);
  return fileSnapshot(readFileSync(path), stats.mode);
}

export function putSnapshot(path: string, snapshot: Snapshot): void {
  if (snapshot.type === 'absent') rmSync(path, { force: true });
  else if (snapshot.type === 'link') symlinkSync(snapshot.target, path);
  else writeAtomically(path, Buffer.from(snapshot.base64, 'base64'), { mode: snapshot.mode, durable: true });
}

/** Leaves the mode out: some file systems do not keep it. */
export function snapshotHash(snapshot: Snapshot): string {
  const content = snapshot.type === 'file' ? snapshot.base64 : snapshot.type === 'link' ? snapshot.target : '';
  return contentHash(`${snapshot.type}\n${content}`);
}
