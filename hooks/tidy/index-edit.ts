import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { loadedMemoryFolder } from '../../agents/claude/moved-memory.ts';
import { faultOfEdit } from '../../lessons/memory/edit-check.ts';
import { readIndex } from '../../lessons/memory/index-file.ts';
import { type Format, openDocument } from '../../store/document.ts';
import { indexEditNote } from '../notes/tidy.ts';
import type { Moment, Note } from '../step.ts';
import type { IndexEdit } from './signs.ts';

const schema = z.object({ wasTold: z.boolean() });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({ wasTold: false }) };

/** One note a session, for the first edit that bloats Claude Code's memory index. */
export function checkIndexEdit(moment: Moment, edit: IndexEdit): Note[] {
  const own = loadedMemoryFolder(moment.host, moment.project);
  const folder = edit.file ? dirname(edit.file) : own;
  const isMemoryFolder =
    folder === own || (basename(folder) === 'memory' && basename(dirname(dirname(folder))) === 'projects');
  const fault = isMemoryFolder && faultOfEdit(readIndex(folder) ?? '', edit);
  if (!fault || !moment.reachesModel) return [];
  const isFirst = openDocument(format, join(moment.sessionFolder, 'index-edit.json')).update((state) => {
    const { wasTold } = state;
    state.wasTold = true;
    return !wasTold;
  });
  return isFirst ? [{ source: { kind: 'notice', name: 'memory-index' }, ...indexEditNote(fault) }] : [];
}
