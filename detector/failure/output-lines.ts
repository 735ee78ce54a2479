import { stripVTControlCharacters } from 'node:util';
import { firstAndLast, headAndTail } from '../head-and-tail.ts';

export const MAX_OUTPUT_LENGTH = 128 * 1024;
const MAX_LINES = 2000;
/** Every later pattern sees no more than this, which bounds its cost however it backtracks. */
const MAX_LINE_LENGTH = 400;

/** An output's lines as a terminal would show them: without colour, indentation or blank lines. */
export function outputLines(output: string): string[] {
  const lines = headAndTail(output, MAX_OUTPUT_LENGTH)
    .split(/[\r\n]+/)
    .map((line) => headAndTail(withoutColour(line).trim(), MAX_LINE_LENGTH, ' … '));
  return firstAndLast(lines.filter(Boolean), MAX_LINES);
}

function withoutColour(line: string): string {
  return line.includes('\u001b') ? stripVTControlCharacters(headAndTail(line, 4 * MAX_LINE_LENGTH, ' … ')) : line;
}
