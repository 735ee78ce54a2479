/** Whether a glob matches a shell line, or any one command of a compound line. Only `*` is special. */
export function matchesCommand(globs: readonly string[], line: string): boolean {
  if (globs.length === 0) return false;
  const commands = [line, ...line.split(/&&|[|;\n]/)].map((command) => command.trim());
  return globs.some((glob) => commands.some((command) => matchesGlob(glob, command)));
}

/** An ordered substring search, which cannot backtrack as a compiled pattern would. */
function matchesGlob(glob: string, text: string): boolean {
  const [head = '', ...middle] = glob.split('*');
  const tail = middle.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let position = head.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - tail.length >= position && text.endsWith(tail);
}
