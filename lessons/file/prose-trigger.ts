import type { MarkdownLine } from '../../text/index.ts';
import type { Trigger } from './lesson.ts';

const LABEL = /^\**(command|error|symptom|message|output)s?\**:\**\s*/i;
const QUOTED = /`([^`]+)`|"([^"]+)"|“([^”]+)”|(?<!\w)'([^']+)'(?!\w)/g;
const ERROR_WORDS =
  /error|fatal|fail|denied|refused|cannot|can't|could not|unable|\bnot? |already|out of|missing|invalid|unknown|exception|timed out/i;
const ANNOUNCES_ERROR = /\b(?:(?:fail|exit|die|abort|stop|crash|error)\w* with|says?|prints?|reports?|throws?|shows?)/;
const BEFORE_ERROR = new RegExp(`(?:${ANNOUNCES_ERROR.source}|\\berror):?\\s*$`, 'i');
const UNQUOTED_ERROR = new RegExp(`${ANNOUNCES_ERROR.source}:? ([^\`"“']+)$`, 'i');
const BEFORE_COMMAND = /\b(?:run|runs|running|ran|command|calling|executing):?\s*$/i;
const BEFORE_REQUEST = /\b(?:asks?|asked|wants?|user says)(?: \w+)?:?\s*$/i;
const AFTER_COMMAND = /^\s*(?:fail|exit|die|abort|stop|crash|error|hang|print|say|report|throw|refuse)/i;
const SHELL_FENCE = /^(?:`{3,}|~{3,})\s*(?:(?:ba|z)?sh|shell)$/;
const MAX_LINE_LENGTH = 1000;
const MAX_PHRASE_LENGTH = 200;
const MAX_ENTRIES = 10;

type List = 'commands' | 'errors';
type Mention = [list: List, text: string];

/** The trigger that a Trigger section describes. `isGuess`: it quotes nothing, so its own wording is looked for. */
export function readProseTrigger(lines: readonly MarkdownLine[]): { when: Trigger; isGuess: boolean } {
  const quoted = triggerOf(lines.flatMap((line) => mentionsIn(line, lines)));
  if (quoted.commands.length + quoted.errors.length > 0) return { when: quoted, isGuess: false };
  const sentences = lines.map(({ text }) => bare(text).replace(/\.$/, '')).filter((text) => /^[^`~]/.test(text));
  const announced = sentences.flatMap((sentence) => UNQUOTED_ERROR.exec(sentence)?.[1] ?? []);
  const errors = announced.length > 0 ? announced : sentences.slice(0, 1);
  return { when: triggerOf(errors.map((error) => ['errors', error])), isGuess: true };
}

function mentionsIn(line: MarkdownLine, lines: readonly MarkdownLine[]): Mention[] {
  const text = bare(line.text);
  const isIndented = /^(?: {4}|\t)\s*[^\s*+-]/.test(line.text);
  if (line.fence || isIndented) {
    if (/^(?:```|~~~|#|at )/.test(text)) return [];
    const isShell = SHELL_FENCE.test(lines.find(({ number }) => number === line.fence)?.text.trim() ?? '');
    if (text.startsWith('$ ')) return [['commands', text]];
    if (ERROR_WORDS.test(text)) return [['errors', text]];
    return isShell ? [['commands', text]] : [];
  }
  const label = LABEL.exec(text)?.[1]?.toLowerCase();
  const labelled = label && (label === 'command' ? 'commands' : 'errors');
  const quotes = [...text.matchAll(QUOTED)];
  if (quotes.length === 0) {
    const list = labelled || (line.text.startsWith('>') && 'errors');
    return list ? [[list, text.replace(LABEL, '')]] : [];
  }
  return quotes.flatMap(({ 0: whole, index }): Mention[] => {
    const list = labelled || listFor(whole, text.slice(0, index), text.slice(index + whole.length));
    return list ? [[list, whole.slice(1, -1)]] : [];
  });
}

/** Undefined for what is only mentioned, such as a file's name or a user's request. */
function listFor(quotation: string, before: string, after: string): List | undefined {
  const quote = quotation.slice(1, -1);
  if (BEFORE_REQUEST.test(before)) return undefined;
  if (BEFORE_ERROR.test(before)) return 'errors';
  if (BEFORE_COMMAND.test(before) || AFTER_COMMAND.test(after)) return 'commands';
  if (!quotation.startsWith('`') || ERROR_WORDS.test(quote) || /^E[A-Z]{4,}\b|^[A-Z][a-z]+ /.test(quote))
    return 'errors';
  return /^[a-z./][\w./-]* \S/.test(quote) ? 'commands' : undefined;
}

function triggerOf(mentions: readonly Mention[]): Trigger {
  const entries = (wanted: List, toEntry: (text: string) => string): string[] => {
    const texts = mentions.flatMap(([list, text]) => (list === wanted && text.trim() ? text.trim() : []));
    return [...new Set(texts.map((text) => toEntry(text).slice(0, MAX_PHRASE_LENGTH)))].slice(0, MAX_ENTRIES);
  };
  const errors = entries('errors', phraseOf);
  // Beside an error, the files and flags of the example would only make the lesson miss.
  const commands = entries('commands', (text) => globOf(errors.length > 0 ? withoutOperands(text) : text));
  return { commands, errors };
}

/** The longest part that is not left out. */
function phraseOf(error: string): string {
  const parts = error.split(/\.\.\.|…|<\w+>/).map((part) => part.trim());
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function withoutOperands(command: string): string {
  return /^(?:\$ )?(?:\w+=\S* )*\S+(?: [a-z][\w:-]*(?= |$))*/.exec(command)?.[0] ?? command;
}

function globOf(command: string): string {
  const glob = command.replace(/^\$ /, '').replace(/<[^<>]*>|\.\.\./g, '*');
  return `*${glob}*`.replace(/\s?\*[\s*]*/g, '*');
}

function bare(text: string): string {
  return text
    .slice(0, MAX_LINE_LENGTH)
    .trim()
    .replace(/^(?:[-*+>]|\d+\.)\s+/, '');
}
