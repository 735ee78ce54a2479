import { markFences } from '../../text/index.ts';

/** Of a longer prompt only the opening is read. */
const MAX_PROMPT_CHARACTERS = 16_000;
/** A longer paragraph is taken to be pasted. */
const MAX_TYPED_CHARACTERS = 1000;
const MAX_TYPED_LINES = 6;

const TAGGED = /<([a-z][\w-]{0,40})(?:\s[^<>]{0,200})?>/gi;
/** A quote, indented or commented code, a diff, a table, or a line of a log or a chat. */
const FOREIGN_LINE = /^(?: {4}|\t|\s*(?:[>|+#[$]|\/\/|\/\*|\d\d:\d\d|\d{4}-\d\d-\d\d))/;
const QUOTED =
  /`[^`\n]{0,300}`|"[^"]{0,700}"|[“„][^“”]{0,700}[“”]|«[^«»]{0,700}»|「[^「」]{0,700}」|『[^『』]{0,700}』|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}['’](?!\w)/g;
const AFTER_COLON = /(?:: |：).*/g;
/** A colon after one of these leads to the user's own words, not to a quotation. */
const OWN_LABEL =
  /(?<=(?:^|[\s.,])(?:important|importante?|note|nota|reminder|also|btw|fyi|ps|again|things?|rules?|convention|wichtig|важно|重要|注意|중요))[:：]/gim;
/** Stands in a prompt for what is attached to it. */
const ATTACHMENT = /\[(?:Image|Pasted text) #\d[^\]\n]{0,30}\] */g;
const MARKDOWN_FILE = /`(@?[\w.]{1,40}\.md)`/gi;
/** From a heading on, a prompt is a plan, a specification or an expanded command. Its orders are for one task. */
const HEADING = /^#{1,4} \S/;
/** So is a prompt that casts the agent in a role. */
const ROLE = /^\s*(?:you are|you're|act as) (?:an?|the|working on) /i;

/** What the user typed, without what they pasted. Quotations within a line are still there: see `unquoted`. */
export function typedText(prompt: string): string {
  if (ROLE.test(prompt)) return '';
  const paragraphs: string[][] = [[]];
  let isIntroduced = false;
  const opening = untagged(prompt.slice(0, MAX_PROMPT_CHARACTERS)).replace(ATTACHMENT, '');
  for (const { text, fence } of markFences(opening.split(/\r?\n/))) {
    if (fence === undefined && HEADING.test(text)) break;
    const isForeign = fence !== undefined || FOREIGN_LINE.test(text);
    if (isForeign) isIntroduced = false;
    if (isForeign || text.trim() === '') paragraphs.push([]);
    // After a line that ends in a colon, the rest is taken to be pasted.
    else if (isIntroduced) break;
    else {
      paragraphs.at(-1)?.push(text);
      isIntroduced = /[:：]$/.test(text.trimEnd());
    }
  }
  // People write before a paste or after it.
  const [first, ...others] = paragraphs.filter((lines) => lines.length > 0);
  return [first, prompt.length > MAX_PROMPT_CHARACTERS ? undefined : others.at(-1)]
    .flatMap((lines) => (lines && lines.length <= MAX_TYPED_LINES ? lines.join('\n') : []))
    .filter((paragraph) => paragraph.length <= MAX_TYPED_CHARACTERS)
    .join('\n');
}

/** A quotation stays as one blank word, so that the sentence round it keeps its shape. */
export function unquoted(text: string): string {
  return text.replace(MARKDOWN_FILE, '$1').replace(QUOTED, ' x ').replace(OWN_LABEL, ',').replace(AFTER_COLON, ':');
}

/** Editors and agents wrap what they attach in tags. */
function untagged(text: string): string {
  const unclosed = new Set<string>();
  let kept = '';
  let position = 0;
  for (const { 1: name = '', index } of text.matchAll(TAGGED)) {
    if (index < position || unclosed.has(name)) continue;
    const end = text.indexOf(`</${name}>`, index);
    if (end < 0) unclosed.add(name);
    else [kept, position] = [`${kept}${text.slice(position, index)}\n\n`, end + `</${name}>`.length];
  }
  return kept + text.slice(position);
}
