/** Text within a limit: beyond it the middle goes, since what was asked stands first and how it ended last. */
export function headAndTail(text: string, limit: number, joint = '\n'): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)}${joint}${text.slice(-half)}`;
}

export function firstAndLast<T>(items: T[], limit: number): T[] {
  if (items.length <= limit) return items;
  const half = Math.floor(limit / 2);
  return [...items.slice(0, half), ...items.slice(-half)];
}
