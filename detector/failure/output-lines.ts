import { stripVTControlCharacters } from 'node:util';
import { firstAndLast, headAndTail } from '../../text/index.ts';

const MAX_OUTPUT_LENGTH = 128 * 1024;
const MAX_LINES = 2000;
/** Every later pattern sees no more than this, which bounds its cost however it backtracks. */
const MAX_LINE_LENGTH = 400;

/** An output's lines as a terminal would show them: without colour, indentation or blank lines. */
export function outputLines(output: string): string[] {
  const lines = headAndTail(output, MAX_OUTPUT_LENGTH)
    .split('\n')
    .map((line) => headAndTail(lastDrawn(withoutColour(line).trim()), MAX_LINE_LENGTH, ' … '));
  return firstAndLast(lines.filter(Boolean), MAX_LINES);
}

/** A progress bar draws over itself. */
function lastDrawn(line: string): string {
  return line.slice(line.lastIndexOf('\r') + 1).trimStart();
}

function withoutColour(line: string): string {
  return line.includes('\u001b') ? stripVTControlCharacters(headAndTail(line, 4 * MAX_LINE_LENGTH, ' … ')) : line;
}
