import { join } from 'node:path';
import * as z from 'zod/mini';
import { projectFolder, type Workspace } from '../config/index.ts';
import { type Call, matchesCommand } from '../detector/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';

const schema = z.object({ rules: z.array(z.string()), lessons: z.array(z.string()), commands: z.array(z.string()) });

/** What the user has silenced in one project. Muted calls are still watched. */
export type Mutes = z.infer<typeof schema>;

const format: Format<Mutes> = {
  version: 1,
  schema,
  empty: () => ({ rules: [], lessons: [], commands: [] }),
  durable: true,
};

export function openMutes({ home, project }: Pick<Workspace, 'home' | 'project'>): Document<Mutes> {
  return openDocument(format, join(projectFolder(home, project), 'mutes.json'));
}

export function isMutedCall(mutes: Mutes, call: Call | undefined): boolean {
  return call?.kind === 'shell' && matchesCommand(mutes.commands, call.command);
}
