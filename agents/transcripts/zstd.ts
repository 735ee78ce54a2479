import { Decompress } from 'fzstd';
import { UserError } from '../../config/index.ts';
import { type Chunk, fileChunks } from './lines.ts';

const MAX_BYTES = 1024 * 1024 * 1024;
/** Four bytes can stand for 128 KB, so a slice of this size gives 32 MB at most. */
const SLICE_BYTES = 1024;

/** What a Zstandard file holds. `onBroken` is called where it is cut or garbled, and nothing follows. */
export function* zstdChunks(file: string, onBroken: () => void, onRead?: (bytes: number) => void): Generator<Chunk> {
  const blocks: Buffer[] = [];
  const stream = new Decompress((block) => blocks.push(Buffer.from(block)));
  const push = (slice: Uint8Array, isLast: boolean): boolean => {
    try {
      stream.push(slice, isLast);
      return true;
    } catch {
      return false;
    }
  };
  let total = 0;
  for (const slice of slicesOf(file, onRead)) {
    const isIntact = push(slice, slice.length === 0);
    for (const chunk of blocks.splice(0)) {
      total += chunk.length;
      if (total > MAX_BYTES) throw new UserError(`${file} holds more than ${MAX_BYTES} bytes`);
      yield { chunk, size: chunk.length };
    }
    if (isIntact) continue;
    if (total === 0) throw new UserError(`${file} cannot be decompressed: it is cut or garbled`);
    return onBroken();
  }
}

/** Copies, since the decoder keeps them. An empty one comes last. */
function* slicesOf(file: string, onRead?: (bytes: number) => void): Generator<Uint8Array> {
  for (const chunk of fileChunks(file, 0, onRead)) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) yield new Uint8Array(chunk.subarray(at, at + SLICE_BYTES));
  }
  yield new Uint8Array();
}
