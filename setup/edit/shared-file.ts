import { type OwnFile, type Placement, SERVICE_NAME } from '../../agents/index.ts';
import { parseLenientJson, UserError } from '../../config/index.ts';
import { addHooks, removeHooks } from './hook-lists.ts';
import { appendBlock, lineEnding, removeBlock } from './lines.ts';
import { addServer, isTomlFile, removeServer } from './server-entry.ts';

export type SharedPlacement = Exclude<Placement, OwnFile>;

// `original` is the file as it was before unloop first touched it. Both functions refuse a file that does not parse.

export function addTo(text: string, placement: SharedPlacement, original: string): string {
  if (placement.kind === 'server' && !placement.value) return removeFrom(text, placement, original);
  if (placement.kind === 'line') return findLine(text, placement.line) ? text : appendBlock(text, placement.line);
  return editing(placement.file, text, () =>
    placement.kind === 'hooks' ? addHooks(text, placement, original) : addServer(text, placement),
  );
}

export function removeFrom(text: string, placement: SharedPlacement, original: string): string {
  // A file that never mentions unloop is left alone, even if it does not parse.
  if (!text.includes(SERVICE_NAME)) return text;
  if (placement.kind === 'line') {
    const span = findLine(text, placement.line);
    return span ? removeBlock(text, ...span) : text;
  }
  return editing(placement.file, text, () =>
    placement.kind === 'hooks' ? removeHooks(text, placement, original) : removeServer(text, placement, original),
  );
}

/** Runs an edit on a JSON or TOML file that parses, and names the file in any refusal. */
export function editing<T>(file: string, text: string, edit: () => T): T {
  if (!isTomlFile(file)) parseLenientJson(text, file);
  try {
    return edit();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${file}: ${error.message}`) : error;
  }
}

function findLine(text: string, line: string): [start: number, end: number] | undefined {
  const written = line.replaceAll('\n', lineEnding(text));
  const start = text.indexOf(written);
  return start < 0 ? undefined : [start, start + written.length];
}
