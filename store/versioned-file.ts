import { existsSync, readFileSync, renameSync } from 'node:fs';
import type { SyncAdapter } from 'lowdb';
import type * as z from 'zod/mini';
import { errorCode, UserError } from '../config/index.ts';
import { isJsonObject, tryParseJson } from '../text/index.ts';
import { writeAtomically } from './private-file.ts';

export const SET_ASIDE_SUFFIX = '.corrupt';

/** A kind of stored document. On disk it is `{ "version": N, "data": … }`. */
export interface Format<T> {
  version: number;
  schema: z.ZodMiniType<T>;
  empty(): T;
  /** Waits for the disk on every write. For what a user would miss; too slow for the hook path. */
  durable?: boolean;
  /**
   * For a large document that hooks rewrite often. An update may start from the object last written, so nothing may
   * change that object between updates.
   */
  isHot?: boolean;
}

export class GarbledFileError extends Error {
  override name = 'GarbledFileError';
}

export class NewerFormatError extends UserError {
  override name = 'NewerFormatError';
}

/** The service mostly reads back what it wrote last, and need not validate that again. */
const lastWritten = new WeakMap<object, { text: string; data?: unknown }>();

/** A lowdb adapter with a format version, validation and atomic writes. */
export class VersionedFile<T> implements SyncAdapter<T> {
  #textOnDisk: string | undefined;

  constructor(
    private readonly format: Format<T>,
    private readonly file: string,
  ) {}

  read(): T | null {
    const text = readIfPresent(this.file);
    if (text === undefined) return null;
    const data = this.#parse(text);
    this.#textOnDisk = text;
    return data;
  }

  write(data: T): void {
    const text = JSON.stringify({ version: this.format.version, data });
    if (text !== this.#textOnDisk) writeAtomically(this.file, text, { durable: this.format.durable });
    lastWritten.set(this.format, { text, data: this.format.isHot ? data : undefined });
  }

  /** Keeps a garbled file beside its place, where `doctor` finds it. */
  setAside(): void {
    const target = `${this.file}${SET_ASIDE_SUFFIX}`;
    renameSync(this.file, existsSync(target) ? `${this.file}.${Date.now()}${SET_ASIDE_SUFFIX}` : target);
  }

  #parse(text: string): T {
    const last = lastWritten.get(this.format);
    if (text === last?.text) {
      // The object is handed out once, since its reader may change it and then fail before writing.
      lastWritten.set(this.format, { text });
      return (last.data ?? JSON.parse(text).data) as T;
    }
    const stored = tryParseJson(text);
    if (!isJsonObject(stored)) throw new GarbledFileError();
    if (typeof stored.version === 'number' && stored.version > this.format.version) {
      throw new NewerFormatError(`${this.file} was written by a newer unloop and is left untouched; upgrade to use it`);
    }
    const parsed = this.format.schema.safeParse(stored.data);
    if (!parsed.success) throw new GarbledFileError();
    return parsed.data;
  }
}

export function readIfPresent(file: string): string | undefined {
  // Most documents are absent on most calls, and a thrown error costs more than the check.
  if (!existsSync(file)) return undefined;
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
