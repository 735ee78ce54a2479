// Finds corrections, rules and repeated instructions in the user's prompts.

export { markersProblem, type PromptReading, readPrompt } from './read-prompt.ts';
export { countRepeats, openPrompts } from './repeats.ts';
