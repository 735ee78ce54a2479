import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import { OWN_MARK, type OwnFile, type Placement } from '../agents/index.ts';
import { followLinks } from '../config/index.ts';
import { PRIVATE_FILE } from '../store/index.ts';
import { addTo, removeFrom, type SharedPlacement } from './edit/shared-file.ts';
import { backupFolder, type InstallRecord } from './record.ts';
import { encodeSaved, readSaved, type SavedFile } from './saved-file.ts';

const READABLE = 0o644;
const EXECUTABLE = 0o755;

export interface FileChange {
  file: string;
  before: SavedFile | undefined;
  after: SavedFile | undefined;
  /** Whether the file is wholly unloop's. */
  isOwn: boolean;
  /** The name under which `before` is to be kept. */
  backup?: string;
}

function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/** Works out in memory what placements do to their files, and keeps `record.files` in step. Writes nothing. */
export class PlannedFiles {
  readonly notes: string[] = [];
  readonly #changes = new Map<string, FileChange>();

  constructor(
    private readonly home: string,
    private readonly record: InstallRecord,
    private readonly force: boolean,
  ) {}

  get changes(): FileChange[] {
    return [...this.#changes.values()].filter(
      ({ before, after }) => before?.text !== after?.text || before?.mode !== after?.mode,
    );
  }

  add(placement: Placement): void {
    if (placement.kind === 'file') this.#addOwn(placement);
    else this.#editShared(placement, addTo);
  }

  remove(placement: Placement): void {
    if (placement.kind === 'file') this.#removeOwn(placement);
    else this.#editShared(placement, removeFrom);
  }

  #editShared(placement: SharedPlacement, edit: typeof addTo): void {
    const change = this.#open(placement.file, false);
    const { file, after: current } = change;
    if (!change.before) delete this.record.files[file];
    const known = this.record.files[file];
    const original = known || edit === removeFrom ? this.#original(file) : change.before;
    const text = edit(current?.text ?? '', placement, original?.text ?? '');
    if (text === (current?.text ?? '')) return;
    const isGone = text === '' && !original;
    change.after = isGone
      ? undefined
      : { text, bytes: encodeSaved(current, text, file), mode: current?.mode ?? PRIVATE_FILE };
    this.#backUp(change);
    this.record.files[file] ??= { original: change.backup };
  }

  #addOwn(placement: OwnFile): void {
    const { file, content, isExecutable } = placement;
    const change = this.#open(file, true);
    const current = change.after;
    const known = this.record.files[file];
    if (current && !this.#isOurs(current, placement)) {
      const isUsersProgram = isExecutable && !current.text.includes(OWN_MARK);
      if (isUsersProgram || !this.force) {
        this.notes.push(
          `Kept ${file}, which is ${isUsersProgram ? 'your own' : 'yours or edited; --force replaces it'}.`,
        );
        return;
      }
      this.#backUp(change);
    }
    const keptMode = current && (!isExecutable || process.platform === 'win32') ? current.mode : undefined;
    change.after = {
      text: content,
      bytes: Buffer.from(content),
      mode: keptMode ?? (isExecutable ? EXECUTABLE : READABLE),
    };
    this.record.files[file] = { original: known ? known.original : change.backup, written: hashOf(content) };
  }

  #removeOwn(placement: OwnFile): void {
    const change = this.#open(placement.file, true);
    if (!change.after || change.after !== change.before) return;
    if (!this.#isOurs(change.after, placement)) {
      if (!this.record.files[placement.file]) return;
      if (!this.force || (placement.isExecutable && !change.after.text.includes(OWN_MARK))) {
        this.notes.push(`Kept ${placement.file}, which you have edited.`);
        return;
      }
      this.#backUp(change);
    }
    const original = this.#original(placement.file);
    change.after = original && { ...original, mode: change.after.mode };
  }

  #isOurs({ text }: SavedFile, { file, content }: OwnFile): boolean {
    const written = this.record.files[file]?.written;
    return text === content || (written ? written === hashOf(text) : text.includes(OWN_MARK));
  }

  /** Two paths may be links to one file. */
  #open(file: string, isOwn: boolean): FileChange {
    const target = followLinks(file);
    const opened = this.#changes.get(target);
    if (opened) return opened;
    const before = readSaved(file);
    const change = { file, before, after: before, isOwn };
    this.#changes.set(target, change);
    return change;
  }

  #original(file: string): SavedFile | undefined {
    const name = this.record.files[file]?.original;
    return name ? readSaved(join(backupFolder(this.home), name)) : undefined;
  }

  #backUp(change: FileChange): void {
    if (change.before) change.backup = `${hashOf(change.before.bytes)}-${basename(change.file)}`;
  }
}
