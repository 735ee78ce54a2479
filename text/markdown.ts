import { oneLine } from './plain-text.ts';

const MAX_CODE_LINES = 16;

export interface MarkdownLine {
  number: number;
  text: string;
  /** Inside a fenced block, or one of its fences: the line that opened it. */
  fence?: number;
}

export function markFences(rows: readonly string[], firstLine = 1): MarkdownLine[] {
  let open: { mark: string; line: number } | undefined;
  return rows.map((text, index) => {
    const number = firstLine + index;
    const trimmed = text.trim();
    const mark = /^(?:`{3,}|~{3,})/.exec(trimmed)?.[0];
    const fence = open?.line;
    if (open && mark === trimmed && mark.startsWith(open.mark)) open = undefined;
    else if (!open && mark && !trimmed.includes('`', mark.length)) open = { mark, line: number };
    return { number, text, fence: fence ?? open?.line };
  });
}

/** The code spans of some Markdown, and the lines of its code blocks. */
export function codeIn(markdown: string, limit = MAX_CODE_LINES): string[] {
  return markFences(markdown.split('\n'))
    .flatMap(({ text, fence }) => {
      if (!fence && !text.startsWith('    ')) return text.split('`').filter((_part, index) => index % 2 === 1);
      return /^\s*(?:```|~~~|#|$)/.test(text) ? [] : [text.trim().replace(/^\$ /, '')];
    })
    .slice(0, limit);
}

const MAX_INLINE_LENGTH = 300;
const HIDDEN = /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Text as Markdown code on one line. No backtick in it can end the quotation. */
export function inlineCode(text: string): string {
  const line = oneLine(text.replace(HIDDEN, ''), MAX_INLINE_LENGTH);
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [ticks, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return `${ticks}${pad}${line}${pad}${ticks}`;
}
