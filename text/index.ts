// Pure text helpers: decoding, JSON, Markdown, plain text, similarity and redaction.

export { decode, decodesExactly, decodeText, encodeLike } from './encoding.ts';
export { isJsonObject, type JsonObject, tryParseJson, unicodeEscape } from './json.ts';
export { codeIn, inlineCode, type MarkdownLine, markFences } from './markdown.ts';
export {
  ago,
  comparable,
  counted,
  detached,
  firstAndLast,
  headAndTail,
  oneLine,
  plainJson,
  plainText,
  shorten,
} from './plain-text.ts';
export { findSecrets, REDACTED, redact, safeText } from './redact.ts';
export { best, likeness, overlap, SAME_TOPIC, sharedWords, topicWords, wordsOf } from './similarity.ts';
