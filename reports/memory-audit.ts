import { type Audit, type AuditFinding, MAX_LINE_BYTES } from '../memory/index.ts';
import { counted, oneLine, safeText } from '../text/index.ts';

const SHOWN = 8;
const TEXT_LENGTH = 76;

export function renderAudit(audit: Audit, isComplete: boolean): string {
  const { size, limits } = audit;
  const quote = ({ line, text }: AuditFinding, remark = ''): string =>
    `line ${line}${remark && ` (${remark})`}: ${oneLine(safeText(text), TEXT_LENGTH)}`;
  const section = (title: string, rows: string[]): string[] => {
    if (rows.length === 0) return [];
    const shown = isComplete ? rows : rows.slice(0, SHOWN);
    const more = rows.length > shown.length ? [`and ${rows.length - shown.length} more (--all shows them)`] : [];
    return ['', `${title}: ${rows.length}`, ...[...shown, ...more].map((row) => `  ${row}`)];
  };
  const rulesFirst = audit.notLoaded.toSorted((a, b) => Number(b.rule) - Number(a.rule));
  return [
    audit.file,
    `${counted(size.lines, 'line')}, ${counted(size.characters, 'character')}. Claude Code loads ${limits.lines} lines or ${counted(limits.characters, 'character')}.`,
    audit.over ? `Over the limit: nothing after line ${size.loadedLines} is loaded.` : 'All of it is loaded.',
    ...section(
      'Entries not loaded',
      rulesFirst.map((entry) => quote(entry, entry.rule ? 'a rule' : '')),
    ),
    ...section(
      `Lines over ${MAX_LINE_BYTES} bytes`,
      audit.longLines.map((entry) => quote(entry, `${entry.bytes} bytes`)),
    ),
    ...section(
      'Broken links',
      audit.brokenLinks.map(({ line, target }) => `line ${line}: ${oneLine(target, TEXT_LENGTH)}`),
    ),
    ...section(
      'Duplicates',
      audit.duplicates.map((entry) => quote(entry, `as line ${entry.firstLine}`)),
    ),
    ...section('Orphans, which nothing links to', audit.orphans),
    ...section(
      'Archive candidates',
      audit.archiveCandidates.map((entry) => quote(entry, entry.reason)),
    ),
    ...(audit.over || audit.longLines.length > 0
      ? ['', '`unloop memory compact` makes it fit, and loses no line.']
      : []),
  ].join('\n');
}
