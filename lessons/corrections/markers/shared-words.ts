/** A list with commas, as the choices of a marker. */
export function anyOf(words: string): string {
  return words.trim().split(/,\s+/).join('|');
}

/** The same in every language. A dot inside a name parts words, as a space does. */
export const INSTRUCTION_FILE = anyOf(
  'agents.md, agent.md, agents file, claude.md, claude.local.md, gemini.md, cursorrules',
);
