import { readTextFile } from '../../config/index.ts';
import { type Change, type FileKind, writeChange } from '../../gate/index.ts';

/** Files as they would be. Nothing is written, and several edits of one file become one change. */
export class ChangeSet {
  readonly #changes = new Map<string, Change>();

  get changes(): Change[] {
    return [...this.#changes.values()].filter(({ before, after }) => before !== after);
  }

  read(file: string): string | undefined {
    return this.#changes.has(file) ? this.#changes.get(file)?.after : readTextFile(file);
  }

  write(kind: FileKind, file: string, after: string, reason: string): void {
    this.add(writeChange({ kind, file, before: readTextFile(file), after, reason }));
  }

  drop(kind: FileKind, file: string, reason: string): void {
    this.add({ action: 'DROP', kind, file, before: readTextFile(file) ?? '', reason });
  }

  add(change: Change): void {
    this.#changes.set(change.file, change);
  }

  /** For work that may fail half way. */
  copy(): ChangeSet {
    const copy = new ChangeSet();
    for (const change of this.#changes.values()) copy.add(change);
    return copy;
  }
}
