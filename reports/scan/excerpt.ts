import { relative } from 'node:path';
import { type Call, type Cause, type FinishedCall, readCauses, readFailure } from '../../detector/index.ts';
import { detached, oneLine, safeText } from '../../text/index.ts';

const MAX_LENGTH = 200;
const APOSTROPHE_OR_QUOTED = /(?<=\p{L})'(?=\p{L})|(['"`])(?=\S).*?\1/gu;

/** Transcript text that is fit to show. Redacted before it is cut, since half a secret no longer looks like one. */
export function excerpt(text: string): string {
  return detached(oneLine(safeText(text), MAX_LENGTH));
}

export function describeCall(call: Call): string {
  if (call.kind === 'shell') return excerpt(call.command);
  const paths = call.kind === 'edit' ? call.edits.map(({ path }) => path) : call.kind === 'read' ? [call.path] : [];
  const names = [...new Set(paths)].flatMap((path) => (path ? nameWithin(call.cwd, path) : []));
  return excerpt(`${call.kind === 'edit' ? 'edit' : call.tool} ${names.join(', ')}`);
}

/** The line that says most about a failure; empty when it printed nothing. */
export function describeFailure({ call, result }: FinishedCall): string {
  const output = safeText(result.output);
  const [cause] = readCauses(output).causes;
  const phrase = cause ? readable(cause) : '';
  const lines = readFailure(call, { ...result, output })?.lines ?? [];
  // A phrase leaves out what varies, which for a fault in the code is the point: "expected 81 to be 90".
  const line = lines.find((candidate) => candidate.includes(cause?.phrase ?? '')) ?? lines[0];
  return excerpt((cause?.kind === 'code' ? line || phrase : phrase || line) ?? '');
}

/** A phrase is cut for matching, and may begin or end inside quotes. Then its line is shown, less one checkout's folder. */
function readable({ phrase, line }: Cause): string {
  const start = line.indexOf(phrase);
  if (start < 0 || !/['"`]/.test(phrase.replace(APOSTROPHE_OR_QUOTED, ''))) return phrase;
  return line.slice(0, start).replace(/(?<=['"`])[^'"`]*\/$/, '…/') + line.slice(start);
}

function nameWithin(folder: string, path: string): string {
  return folder && path.startsWith(folder) ? relative(folder, path) || '.' : path;
}
