import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { projectFolder } from '../../config/index.ts';
import { type Document, type Format, openDocument, stamper } from '../../store/index.ts';
import { contentHash, LESSON_HOMES, lessonFolder, type Place, trustFile } from '../file/index.ts';
import { openCatalog } from './catalog.ts';

const globs = z.array(z.string());
const guardSchema = z.object({
  home: z.enum(LESSON_HOMES),
  name: z.string(),
  description: z.string(),
  file: z.string(),
  hash: z.string(),
  verified: z.optional(z.string()),
  when: z.object({ commands: globs, errors: globs, paths: z.optional(globs) }),
  unless: z.optional(globs),
});

/** The catalog's entry for a lesson that guards. */
export type Guard = z.infer<typeof guardSchema>;

const schema = z.object({ sources: z.string(), guards: z.array(guardSchema) });
type GuardList = z.infer<typeof schema>;
const format: Format<GuardList> = { version: 1, schema, empty: () => ({ sources: '', guards: [] }) };

const countsSchema = z.array(z.object({ name: z.string(), refused: z.number(), noted: z.number() }));
type GuardCounts = z.infer<typeof countsSchema>;
const countsFormat: Format<GuardCounts> = { version: 1, schema: countsSchema, empty: () => [] };

/** Spares the service parsing an unchanged list on every call. */
let lastRead: { file: string; stamp: number; list: GuardList } | undefined;

/**
 * The guards in force, or undefined when they have to be listed anew. Every call asks, so this looks at the lessons'
 * folders and not at each file: it notices a lesson that is added, replaced, removed or trusted, but no edit in place.
 */
export function listedGuards(place: Place): Guard[] | undefined {
  const { sources, document } = openList(place);
  if (!document) return [];
  const { file } = document;
  const stamp = stamper('stat')(file);
  if (!stamp || lastRead?.stamp !== stamp || lastRead.file !== file) lastRead = { file, stamp, list: document.read() };
  return lastRead.list.sources === sources ? lastRead.list.guards : undefined;
}

/** Lists the guards from the catalog, which checks every file. */
export async function relistGuards(place: Place): Promise<Guard[]> {
  const { sources, document } = openList(place);
  if (!document) return [];
  const names = new Set<string>();
  const guards = (await openCatalog(place)).entries.flatMap(({ guard, promoted: _, when, ...entry }) =>
    guard && when !== 'always' && !names.has(entry.name) && names.add(entry.name) ? { ...entry, when } : [],
  );
  if (sources) document.update((list) => Object.assign(list, { sources, guards }));
  return guards;
}

/** How often each guard has refused a call in this project, and how often it could only come with the result. */
export function openGuardCounts({ home, project }: Place): Document<GuardCounts> {
  return openDocument(countsFormat, join(projectFolder(home, project), 'guard-counts.json'));
}

/** No document when there are no lessons at all, and no `sources` while one is too new for its stamp to vouch for it. */
function openList(place: Place): { sources?: string; document?: Document<GuardList> } {
  const folders = LESSON_HOMES.map((home) => lessonFolder(place, home)).filter(existsSync);
  if (folders.length === 0) return {};
  const hasTeam = folders.includes(lessonFolder(place, 'team'));
  const stamps = [...folders, ...(hasTeam ? [trustFile(place)].filter(existsSync) : [])].map(stamper('stat'));
  // Each worktree has team lessons of its own.
  const name = hasTeam ? `guards-${contentHash(place.project.root).slice(0, 12)}.json` : 'guards.json';
  return {
    sources: stamps.includes(0) ? undefined : stamps.join(' '),
    document: openDocument(format, join(projectFolder(place.home, place.project), 'cache', name)),
  };
}
