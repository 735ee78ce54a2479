import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DAY, readTextFile } from '../config/index.ts';
import { ARCHIVE_FILE, INDEX_FILE, type IndexItem, MAX_MEMORY_FILE_BYTES } from './index-file.ts';

const RULE_TYPES = ['feedback', 'rule', 'rules', 'user', 'preference', 'correction'];
const REFERENCE_TYPES = ['reference', 'references', 'ref'];
const FRONT_MATTER_CHARACTERS = 8192;

/** How much an entry needs to be loaded, most first. */
export type Group = 'rule' | 'reference' | 'other';

export interface TopicFile {
  text: string;
  modifiedAt: number;
  /** It is a link to another file, or in an encoding that an edit would garble. */
  isReadOnly?: boolean;
}

/** By their path inside the memory folder, with forward slashes. A link to anywhere else finds no topic. */
export type TopicFiles = ReadonlyMap<string, TopicFile>;

export function readTopics(folder: string): TopicFiles {
  const topics = new Map<string, TopicFile>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!/\.md$/i.test(name) || name === INDEX_FILE || name === ARCHIVE_FILE) continue;
    const topic = readTopic(folder, name);
    if (topic) topics.set(name.replaceAll('\\', '/'), topic);
  }
  return topics;
}

/** Undefined for a file that cannot be read, which must not keep the others from being loaded. */
function readTopic(folder: string, name: string): TopicFile | undefined {
  const file = join(folder, name);
  try {
    const text = readTextFile(file, MAX_MEMORY_FILE_BYTES) ?? '';
    const isLinked = realpathSync(file) !== join(realpathSync(folder), name);
    return { text, modifiedAt: statSync(file).mtimeMs, isReadOnly: isLinked || text.includes('\uFFFD') };
  } catch {
    return undefined;
  }
}

/** By the file's `type` or its name. Either is enough: dropping a rule is worse than keeping a line too many. */
export function groupOf({ link }: IndexItem, topics: TopicFiles): Group {
  if (!link) return 'other';
  const signs = [
    fieldIn(topics.get(link.file)?.text ?? '', 'type')
      ?.toLowerCase()
      .split(/\W/)[0],
    basename(link.file)
      .toLowerCase()
      .split(/[-_. ]/)[0],
  ];
  if (RULE_TYPES.some((type) => signs.includes(type))) return 'rule';
  return REFERENCE_TYPES.some((type) => signs.includes(type)) ? 'reference' : 'other';
}

/** A date written in the entry is trusted over the file's time, which compaction itself renews. */
export function entryDay({ lines: [line], link }: IndexItem, topics: TopicFiles): number {
  const written = Date.parse(/\d{4}-\d\d-\d\d/.exec(line)?.[0] ?? '');
  return Math.floor((written || (link && topics.get(link.file)?.modifiedAt) || 0) / DAY);
}

export function fieldIn(text: string, key: 'name' | 'type'): string | undefined {
  const [, frontMatter = ''] = /^---\n(.*?)\n---/s.exec(text.trimStart().slice(0, FRONT_MATTER_CHARACTERS)) ?? [];
  return new RegExp(`^[ \\t]*${key}:[ \\t]*["']?([^"'\\n]+)`, 'im').exec(frontMatter)?.[1]?.trim();
}
