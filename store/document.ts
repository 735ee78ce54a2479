import { LowSync } from 'lowdb';
import { withLock } from './lock.ts';
import { type Format, GarbledFileError, VersionedFile } from './versioned-file.ts';

/** One stored JSON value that many processes may read and change at once. */
export interface Document<T> {
  readonly file: string;
  /** Takes no lock and writes nothing. A missing or garbled file reads as empty. */
  read(): T;
  /** `change` edits the data in place, under the lock. Nothing is written when nothing changed or it throws. */
  update<Result>(change: (data: T) => Result): Result;
}

export function openDocument<T>(format: Format<T>, file: string): Document<T> {
  return {
    file,
    read() {
      try {
        return new VersionedFile(format, file).read() ?? format.empty();
      } catch (error) {
        if (error instanceof GarbledFileError) return format.empty();
        throw error;
      }
    },
    update: (change) =>
      withLock(file, (renew) => {
        const adapter = new VersionedFile(format, file);
        const database = new LowSync(adapter, format.empty());
        try {
          database.read();
        } catch (error) {
          if (!(error instanceof GarbledFileError)) throw error;
          adapter.setAside();
        }
        const result = change(database.data);
        renew();
        database.write();
        return result;
      }),
  };
}
