/** What differs between two runs of one failure, most specific first. */
const VOLATILE: [pattern: RegExp, replacement: string][] = [
  [/\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)/g, '<time>'],
  [/\b\d{1,2}:\d\d:\d\d(?:[.,]\d+)?\b/g, '<time>'],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, '<id>'],
  [/(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)\/[^\s'"):,]+/g, '<temp>'],
  [/\b0x[0-9a-f]{6,}\b/gi, '<address>'],
  [/\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b/g, '<id>'],
  [/\b\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|seconds?|m|min)\b/g, '<duration>'],
  [/\b(pid|seed|process|thread)([ =:]{1,3})\d+/gi, '$1$2<id>'],
  [/(\.[A-Za-z]\w{0,5})(?::\d+(?::\d+)?|\(\d+,\d+\))/g, '$1'],
  [/\b(line|column) \d+/gi, '$1'],
  [/\s+/g, ' '],
];

/** A line without its times, ids, addresses, temporary paths and positions. */
export function maskVolatile(line: string): string {
  return VOLATILE.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), line);
}
