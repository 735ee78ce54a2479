import { type MarkdownLine, markFences } from '../text/index.ts';

const LIST_ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s/;

export interface Split {
  /** What the model reads. A line that starts with a comment is here without it. */
  visible: MarkdownLine[];
  /** The front matter and the comments, in order. */
  hidden: string[];
}

/**
 * Claude Code drops a file's front matter, and each HTML comment that starts a block, with the blank lines after it.
 * A comment within a line, a list item or a code block stays.
 */
export function splitVisible(rows: readonly string[]): Split {
  const start = rows[0]?.trimEnd() === '---' ? rows.findIndex((row, at) => at > 0 && row.trimEnd() === '---') + 1 : 0;
  const { visible, hidden }: Split = { visible: [], hidden: rows.slice(0, start) };
  const lastClosing = rows.findLastIndex((row) => row.includes('-->')) + 1;
  let state: 'text' | 'list' | 'comment' | 'gap' = 'gap';
  for (const line of markFences(rows.slice(start), start + 1)) {
    const { number, text, fence } = line;
    const opening: RegExp = state === 'list' ? /^ ?<!--/ : /^ {0,3}<!--/;
    if (state === 'comment' || (!fence && number <= lastClosing && opening.test(text))) {
      const end = text.includes('-->') ? text.indexOf('-->') + '-->'.length : undefined;
      const rest = text.slice(end ?? text.length);
      hidden.push(text.slice(0, end));
      if (rest.trim()) visible.push({ number, text: rest });
      state = end === undefined ? 'comment' : rest.trim() ? 'text' : 'gap';
    } else if (text.trim()) {
      visible.push(line);
      state = LIST_ITEM.test(text) || (state === 'list' && /^\s/.test(text)) ? 'list' : 'text';
    } else if (state !== 'gap') {
      visible.push(line);
    }
  }
  return { visible: visible.slice(0, visible.findLastIndex(({ text }) => text.trim()) + 1), hidden };
}

export function visibleText(text: string): string {
  return splitVisible(text.split('\n'))
    .visible.map((line) => line.text)
    .join('\n');
}
