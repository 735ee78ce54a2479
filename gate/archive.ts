import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod/mini';
import { followLinks, UserError, type Workspace } from '../config/index.ts';
import { type Format, openDocument, PRIVATE_FILE } from '../store/index.ts';
import { type FileKind, kindSchema, newId } from './change-list.ts';
import { destinationOf } from './destination.ts';
import type { Applied } from './history.ts';
import { isSeenFrom } from './inbox.ts';
import { ABSENT, fileSnapshot } from './snapshot.ts';
import { transact, type Write } from './transaction.ts';

const LABEL_FILE = 'label.json';

const labelSchema = z.object({
  kind: kindSchema,
  /** Where it came from. */
  file: z.string(),
  reason: z.string(),
  at: z.number(),
  project: z.optional(z.string()),
  root: z.string(),
  allowedFolder: z.optional(z.string()),
});

type Label = z.infer<typeof labelSchema>;

export interface Archived extends Label {
  id: string;
  /** The archived file itself. */
  copy: string;
}

const schema = z.object({ label: z.optional(z.extend(labelSchema, { mode: z.number() })) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({}) };

/** Each archived file has a folder of its own with a label, so that no index can be lost. */
export function archiveWrites(home: string, label: Label): Write[] {
  const folder = join(archiveFolder(home), newId());
  const stored = { version: format.version, data: { label: { ...label, mode: statSync(label.file).mode } } };
  return [
    { path: join(folder, basename(label.file)), content: fileSnapshot(readFileSync(label.file), PRIVATE_FILE) },
    { path: join(folder, LABEL_FILE), content: fileSnapshot(JSON.stringify(stored), PRIVATE_FILE) },
  ];
}

/** What was dropped in this project or for all projects, newest first. */
export function listArchived({ home, project }: Workspace, kind?: FileKind): (Archived & { mode: number })[] {
  const parent = archiveFolder(home);
  return (existsSync(parent) ? readdirSync(parent) : [])
    .flatMap((id) => {
      const { label } = openDocument(format, join(parent, id, LABEL_FILE)).read();
      return label ? [{ ...label, id, copy: join(parent, id, basename(label.file)) }] : [];
    })
    .filter((archived) => isSeenFrom(archived, project.id) && (kind === undefined || archived.kind === kind))
    .filter(({ copy }) => existsSync(copy))
    .sort((a, b) => b.at - a.at);
}

/** Moves a file back, byte for byte. */
export function restoreArchived(workspace: Workspace, { id }: Pick<Archived, 'id'>): Applied {
  const { home, now } = workspace;
  return transact(home, () => {
    const archived = listArchived(workspace).find((candidate) => candidate.id === id);
    if (!archived) throw new UserError(`Nothing in the archive has the id ${id}.`);
    const { file, kind, copy, mode, project } = archived;
    const { target } = destinationOf(file, archived, workspace);
    if (existsSync(target)) throw new UserError(`${file} exists again. Move or archive it first.`);
    const changes = [{ action: 'NEW' as const, kind, file }];
    return {
      applied: { id: newId(), title: `Restore ${basename(file)}`, origin: 'user', at: now, project, changes },
      writes: [
        { path: target, content: fileSnapshot(readFileSync(copy), mode) },
        { path: join(archiveFolder(home), id, LABEL_FILE), content: ABSENT },
        { path: copy, content: ABSENT },
      ],
    };
  });
}

function archiveFolder(home: string): string {
  return followLinks(join(home, 'archive'));
}
