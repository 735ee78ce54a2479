import { type Config, defaultConfig } from '../../config/index.ts';
import { comparable, findSecrets, type MarkdownLine } from '../../text/index.ts';
import type { LintFinding } from './lesson.ts';
import { type Outline, outlineOf } from './outline.ts';
import { type LessonReading, readLesson } from './parse.ts';

const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|presumably|apparently|hopefully|likely|might|(?:may|could) be|seems?|seemed|appears to|should work|not sure|unsure|untested|I (?:think|guess|believe|suspect|assume))\b/i;
/** Joiners and variation selectors are ordinary after an emoji or a letter of a joining script, and nowhere else. */
const INVISIBLE =
  /(?<![^\0-\xa8])[\ufe0f\p{Join_Control}](?!\u20e3)|(?![\ufe0f\t\p{Join_Control}])[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|[\ufe0f\p{Join_Control}]{3}/u;
const GENERIC_WORDS = new Set(
  (
    'a an the is was with to in at of no not error errors err fail fails failed failure failing fatal exception warning ' +
    'exit exited code status non zero command found cannot invalid unknown occurred traceback most recent call last'
  ).split(' '),
);
const SHORT_PROGRAM = /\b(?!sh)[a-z]\w: (?:command )?not found|not found: [a-z]\w\b/;
const MIN_GLOB_CHARACTERS = 2;
const MIN_PHRASE_CHARACTERS = 3;

export interface LintOptions {
  /** Stands in for a missing `name`. */
  file?: string;
  config?: Pick<Config, 'lint'>;
}

/** Everything that keeps a text from being saved as a lesson, by line. */
export function lintLesson(text: string, { file, config = defaultConfig }: LintOptions = {}): LintFinding[] {
  const reading = readLesson(text, file);
  const findings = [
    ...reading.faults,
    ...undecoded(text),
    ...broadTriggers(reading),
    ...broadGuards(reading),
    ...lintContent(text, config),
  ];
  return findings.sort((a, b) => a.line - b.line);
}

/** The checks that hold for any Markdown that unloop writes, whether or not it is a lesson. */
export function lintContent(text: string, config: Pick<Config, 'lint'> = defaultConfig): LintFinding[] {
  const clean = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const outline = outlineOf(clean);
  return [...secrets(clean), ...invisibles(clean), ...logDumps(outline, config.lint.maxLogLines), ...hedges(outline)];
}

export function isBroadPhrase(phrase: string): boolean {
  if (SHORT_PROGRAM.test(comparable(phrase))) return false;
  const words = comparable(phrase).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !GENERIC_WORDS.has(word) && !/^\d$/.test(word)).join('').length < MIN_PHRASE_CHARACTERS;
}

function isBroadGlob(glob: string): boolean {
  return glob.includes('*') && glob.replace(/[^\p{L}\p{N}]/gu, '').length < MIN_GLOB_CHARACTERS;
}

/** Both lists must match, so one narrow list is enough. Within a list, one broad entry spoils it. */
function broadTriggers({ lesson, triggerLines }: LessonReading): LintFinding[] {
  if (!lesson || lesson.when === 'always' || lesson.guard) return [];
  const { commands, errors } = lesson.when;
  const [globs, phrases] = [commands.filter(isBroadGlob), errors.filter(isBroadPhrase)];
  if ((commands.length > 0 && globs.length === 0) || (errors.length > 0 && phrases.length === 0)) return [];
  return [...globs, ...phrases].map((entry) => ({
    line: triggerLines?.get(entry) ?? 1,
    rule: 'broad-trigger',
    message: `the trigger ${JSON.stringify(entry)} is too broad: it would match nearly every failure; name the command or quote more of the error`,
  }));
}

/** A guard costs a call in every session that it matches in, so any one entry that matches ordinary work spoils it. */
function broadGuards({ lesson, triggerLines }: LessonReading): LintFinding[] {
  if (!lesson?.guard || lesson.when === 'always') return [];
  const { commands, paths = [] } = lesson.when;
  const finding = (entry: string, message: string): LintFinding => ({
    line: triggerLines?.get(entry) ?? 1,
    rule: 'broad-trigger',
    message: `the guard ${JSON.stringify(entry)} ${message}`,
  });
  return [
    ...commands
      .filter(isBroadGuard)
      .map((glob) => finding(glob, 'is too broad: it would refuse nearly any command; name the program')),
    ...paths.flatMap((glob) => {
      if (/^(?:!|~|\.\.\/|[a-z]:[/\\])/i.test(glob)) return finding(glob, "must name files from the repository's root");
      return namesSomePath(glob)
        ? []
        : finding(glob, 'is too broad: it would refuse nearly any edit; name a folder or a kind of file');
    }),
  ];
}

/** `rm *` and `*.env*` name something. Two letters that may stand anywhere in a line, as in `*in*`, do not. */
function isBroadGuard(glob: string): boolean {
  const words = glob.match(/[\p{L}\p{N}]+/gu) ?? [];
  const isNamed =
    words.some((word) => word.length > MIN_GLOB_CHARACTERS) || /(?:^|[ *])-{0,2}\w{2}(?: |$)|^\w \w/.test(glob);
  return glob.includes('*') && !isNamed;
}

/** Every choice of a `{a,b}` must, since any one of them is enough to match. */
function namesSomePath(glob: string): boolean {
  const hasName = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
  const literal = glob
    .replace(/\[[^[\]]*\]/g, '')
    .replace(/\{([^{}]*)\}/g, (_all, choices: string) => (choices.split(',').every(hasName) ? choices : ''));
  return hasName(literal);
}

function undecoded(text: string): LintFinding[] {
  const line = text.split('\n').findIndex((row) => row.includes('\ufffd')) + 1;
  return line ? [{ line, rule: 'format', message: 'holds a byte that is not UTF-8; save the file as UTF-8' }] : [];
}

function secrets(text: string): LintFinding[] {
  let line = 1;
  let position = 0;
  return findSecrets(text).map(({ start, kind }) => {
    line += text.slice(position, start).split('\n').length - 1;
    position = start;
    return { line, rule: 'secret', message: `holds a secret (${kind}); write a placeholder such as $NAME or <value>` };
  });
}

function invisibles(text: string): LintFinding[] {
  return text.split('\n').flatMap((row, index): LintFinding[] => {
    const code = INVISIBLE.exec(row)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    return code
      ? [{ line: index + 1, rule: 'invisible-character', message: `holds the invisible character U+${code}` }]
      : [];
  });
}

/** A block is a fenced one, or lines with no blank between them. The items of a list are not output. */
function logDumps({ preamble, sections }: Outline, maxLines: number): LintFinding[] {
  const blocks: MarkdownLine[][] = [];
  let previous: MarkdownLine | undefined;
  for (const line of [...preamble, ...sections.flatMap(({ lines }) => lines)]) {
    if (line.fence ? /^\s*(?:```|~~~)/.test(line.text) : /^\s*(?:$|\d+\. )/.test(line.text)) continue;
    const continues = line.fence === previous?.fence && (line.fence || line.number - 1 === previous?.number);
    if (continues) blocks.at(-1)?.push(line);
    else blocks.push([line]);
    previous = line;
  }
  return blocks
    .filter((block) => block.length > maxLines)
    .map((block) => ({
      line: block[0]?.fence ?? block[0]?.number ?? 1,
      rule: 'log-dump',
      message: `a log dump of ${block.length} lines; keep the few that matter, at most ${maxLines}`,
    }));
}

/** Only Facts are checked: doubt belongs under Drift. Quoted text is skipped. */
function hedges({ sections }: Outline): LintFinding[] {
  return sections
    .flatMap(({ known, lines }) => (known === 'facts' ? lines : []))
    .flatMap(({ number, text, fence }): LintFinding[] => {
      const hedge = fence ? undefined : HEDGE.exec(text.replace(/`[^`]*`|"[^"]*"/g, ''))?.[0];
      const message = `hedging in the facts ("${hedge}"); state what was verified, or move it to Drift`;
      return hedge ? [{ line: number, rule: 'hedging', message }] : [];
    });
}
