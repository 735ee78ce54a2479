import { diffArrays, structuredPatch } from 'diff';
import { redact } from '../text/index.ts';

/** What changes, and nothing around it: an agent's settings hold keys and tokens. */
export function settingsDiff(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', withPlainEnds(before), withPlainEnds(after), '', '', { context: 0 });
  const shown = hunks.flatMap(({ newStart, lines }) => {
    const side = (sign: string): string[] => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
    const changed = narrow(side('-'), side('+'));
    return changed.length > 0 ? [`@@ line ${newStart}`, ...changed] : [];
  });
  return redact(shown.join('\n'));
}

function withPlainEnds(text: string): string {
  return text === '' ? '' : text.replaceAll('\r\n', '\n').replace(/\n?$/, '\n');
}

/** A neighbour that only gains a comma, and the rest of a file that is all on one line, are left out. */
function narrow(removed: string[], added: string[]): string[] {
  if (removed.length === 0 || added.length === 0) return [...signed('-', removed), ...signed('+', added)];
  return diffArrays(piecesOf(removed), piecesOf(added)).flatMap(({ added: isAdded, removed: isRemoved, value }) => {
    const lines = isAdded || isRemoved ? value.join('').split('\n') : [];
    return signed(
      isAdded ? '+' : '-',
      lines.filter((line) => /[^\s,]/.test(line)),
    );
  });
}

function piecesOf(lines: string[]): string[] {
  return lines.join('\n').match(/"(?:[^"\\\n]|\\.)*"|[^"{}[\],\n]+|[\s\S]/g) ?? [];
}

function signed(sign: string, lines: string[]): string[] {
  return lines.map((line) => sign + line);
}
