import { join } from 'node:path';
import * as z from 'zod/mini';
import { TRANSPORTS } from '../agents/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { LOCALES } from './locales/phrases.ts';

const partSchema = z.object({
  kind: z.enum(['skills', 'hooks', 'launcher']),
  /** Empty for the launcher. */
  agent: z.string(),
  /** The agent's settings folder, the project's root, or the folder that was copied to. */
  place: z.string(),
  launch: z.optional(z.object({ node: z.string(), entry: z.string(), transport: z.enum(TRANSPORTS) })),
  /**
   * The user asked for the command transport, in an agent whose hooks are commands either way. `launch` cannot tell,
   * since release 0.1.0 records that transport for all such agents.
   */
  hasDeclinedService: z.optional(z.boolean()),
  locales: z.optional(z.array(z.enum(LOCALES))),
  files: z.array(z.string()),
});

const schema = z.object({
  parts: z.array(partSchema),
  files: z.record(
    z.string(),
    z.object({
      /** The name of the backup of the file as unloop first found it; none if there was no file. */
      original: z.optional(z.string()),
      /** For a file that is wholly unloop's, the hash of what was written. */
      written: z.optional(z.string()),
    }),
  ),
  /** Folders that the installer made, and removes again once they are empty. */
  folders: z.array(z.string()),
});

/** What is installed where. */
export type InstallRecord = z.infer<typeof schema>;
export type InstalledPart = z.infer<typeof partSchema>;
export type PartName = Pick<InstalledPart, 'kind' | 'agent' | 'place'>;

const format: Format<InstallRecord> = {
  version: 1,
  schema,
  empty: () => ({ parts: [], files: {}, folders: [] }),
  durable: true,
};

export function openRecord(home: string): Document<InstallRecord> {
  return openDocument(format, join(home, 'install.json'));
}

export function isSamePart(one: PartName, other: PartName): boolean {
  return one.kind === other.kind && one.agent === other.agent && one.place === other.place;
}

export function backupFolder(home: string): string {
  return join(home, 'settings-backups');
}
