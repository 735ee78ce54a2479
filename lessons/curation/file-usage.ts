import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import type { Workspace } from '../../config/index.ts';
import { filesWritten, type WrittenFile } from '../../gate/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import { contentHash } from '../file/index.ts';

const usageSchema = z.object({ uses: z.number(), lastUsedAt: z.number() });
const schema = z.record(z.string(), usageSchema);
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({}) };

/** The use of the skills and notes that unloop wrote, by a hash of their path. */
function openFileUsage(home: string): Document<z.infer<typeof schema>> {
  return openDocument(format, join(home, 'file-usage.json'));
}

export function readFileUsage({ home }: Pick<Workspace, 'home'>, file: string): z.infer<typeof usageSchema> {
  return openFileUsage(home).read()[contentHash(file)] ?? { uses: 0, lastUsedAt: 0 };
}

/** What the agent did that may be a use: it called up skills by name, or read the files that some text names. */
export interface Mention {
  skills: string[];
  text: string;
}

export function recordMention(workspace: Pick<Workspace, 'home' | 'now'>, mention: Mention): void {
  const written = filesWritten(workspace).filter(({ kind }) => kind !== 'lesson');
  const used = written.filter((file) => isMentioned(file, mention));
  if (used.length === 0) return;
  const known = new Set(written.map(({ file }) => contentHash(file)));
  openFileUsage(workspace.home).update((usage) => {
    for (const key of Object.keys(usage)) if (!known.has(key)) delete usage[key];
    for (const key of used.map(({ file }) => contentHash(file))) {
      usage[key] = { uses: (usage[key]?.uses ?? 0) + 1, lastUsedAt: workspace.now };
    }
  });
}

export function skillName(file: string): string {
  return basename(dirname(file));
}

function isMentioned({ file, kind }: WrittenFile, { skills, text }: Mention): boolean {
  if (kind === 'skill' && skills.includes(skillName(file))) return true;
  return text.replaceAll('\\', '/').includes(`${basename(dirname(file))}/${basename(file)}`);
}
