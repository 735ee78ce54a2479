import { readTextFile } from '../../config/text-file.ts';
import type { Change, FileKind } from '../gate/change-list.ts';

/** Files as they would be. Nothing is written, and several edits of one file become one change. */
export class Draft {
  readonly #changes = new Map<string, Change>();

  get changes(): Change[] {
    return [...this.#changes.values()].filter(({ before, after }) => before !== after);
  }

  read(file: string): string | undefined {
    return this.#changes.has(file) ? this.#changes.get(file)?.after : readTextFile(file);
  }

  write(kind: FileKind, file: string, after: string, reason: string): void {
    const before = readTextFile(file);
    const common = { kind, file, after, reason };
    this.add(before === undefined ? { ...common, action: 'NEW' } : { ...common, action: 'EDIT', before });
  }

  drop(kind: FileKind, file: string, reason: string): void {
    this.add({ action: 'DROP', kind, file, before: readTextFile(file) ?? '', reason });
  }

  add(change: Change): void {
    this.#changes.set(change.file, change);
  }

  /** For work that may fail half way. */
  copy(): Draft {
    const copy = new Draft();
    for (const change of this.#changes.values()) copy.add(change);
    return copy;
  }
}
