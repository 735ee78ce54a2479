const FILE_LIKE = /[/\\]|\.[a-z]\w{0,4}$/i;

export function isFileLike(word: string): boolean {
  return FILE_LIKE.test(word);
}

/** A path, a file or a numbered thing: most likely the task's. */
export function isPathLike(word: string): boolean {
  return (isFileLike(word) || /\d/.test(word)) && !/\s/.test(word);
}

/** Whether a text holds a word as a whole. */
export function mentions(text: string, word: string): boolean {
  for (let at = word === '' ? -1 : text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

export function quotes(text: string, word: string): boolean {
  return ["'", '"', '`'].some((mark) => text.includes(`${mark}${word}${mark}`));
}

/** The same letters in another order, or one more or less. A digit makes another version, as in `python3`. */
export function isTypo(wrong: string, right: string): boolean {
  if (wrong === right || wrong.length < 4 || /\d/.test(wrong + right)) return false;
  if (wrong.length === right.length) return [...wrong].sort().join() === [...right].sort().join();
  const [short = '', long = ''] = [wrong, right].sort((a, b) => a.length - b.length);
  const without = (at: number): string => long.slice(0, at) + long.slice(at + 1);
  // At either end one letter makes another program, as in `npm` and `pnpm`.
  return long.length === short.length + 1 && [...short].some((_, at) => at > 0 && without(at) === short);
}
