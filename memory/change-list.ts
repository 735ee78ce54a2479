import { join } from 'node:path';
import { readTextFile } from '../config/index.ts';
import { type Change, type ChangeList, writeChange } from '../gate/index.ts';
import { planCompaction } from './compact.ts';
import { ARCHIVE_FILE, INDEX_FILE, MAX_MEMORY_FILE_BYTES } from './index-file.ts';
import type { Layout } from './layout.ts';
import { readTopics } from './topics.ts';

const REASONS: Record<string, string> = {
  [ARCHIVE_FILE]: 'A dated snapshot of the whole index',
  [INDEX_FILE]: 'Rewritten so that all of it is loaded',
};

export function compactionList(
  folder: string,
  index: string,
  now: number,
): { list: ChangeList; leftOut: Layout['leftOut'] } | undefined {
  const archive = readTextFile(join(folder, ARCHIVE_FILE), MAX_MEMORY_FILE_BYTES);
  const topics = readTopics(folder);
  const compaction = planCompaction({ index, archive, topics }, now);
  if (!compaction) return undefined;

  const changes = [...compaction.files].map(([name, after]): Change => {
    const before = name === INDEX_FILE ? index : name === ARCHIVE_FILE ? archive : topics.get(name)?.text;
    return writeChange({
      kind: 'memory',
      before,
      file: join(folder, name),
      after,
      reason: REASONS[name] ?? 'Keeps its whole index line, which is shortened or left out',
    });
  });
  const title = `Compact ${join(folder, INDEX_FILE)}`;
  return {
    list: { title, origin: 'memory', key: title, value: 0, changes, allowedFolder: folder },
    leftOut: compaction.leftOut,
  };
}
