import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lintLesson } from '../../../lessons/file/lint.ts';
import { lessonText } from '../../support/lessons.ts';
import { repository } from '../../support/sandbox.ts';

const log = (lines) => `\`\`\`\n${'at step\n'.repeat(lines)}\`\`\``;

test.for([
  ['secret', 11, { fix: 'First:\nDB_PASS=swordfish make' }],
  ['format', 10, { fix: Buffer.from('Order a café', 'latin1').toString() }],
  ['log-dump', 10, { fix: log(41) }],
  ['log-dump', 10, { fix: 'at step\n'.repeat(41) }],
  ['missing-section', 9, { fix: '' }],
  ['hedging', 15, { more: '## Facts\nThe cache is probably stale.' }],
  ['broad-trigger', 5, { when: '\n  commands: ["make*", "*"]' }],
  ['broad-trigger', 5, { when: '\n  errors: ["Error: exit code 1"]' }],
  ['invisible-character', 10, { fix: 'Run\u200b make' }],
  ['invisible-character', 10, { fix: 'Run ma\u200dke' }],
  ['invisible-character', 10, { fix: 'Run \u202emake' }],
  ['invisible-character', 10, { fix: 'Run make\u{e0041}' }],
  ['invisible-character', 10, { fix: 'Run \u001b[8mmake' }],
])('%s is found on line %i', ([rule, line, parts]) => {
  const findings = lintLesson(lessonText(parts));
  expect(findings).toMatchObject([{ rule, line }]);
  expect(findings[0].message).not.toContain('swordfish');
});

test.for([
  { fix: log(40) },
  { fix: 'Run `DB_PASS=$DB_PASS make` ⚠️ 👩‍💻 می‌خواهم' },
  { more: '## Facts\nIt prints "you might need sudo".\n## Drift\nThis might change with Jest 31.' },
  { when: '\n  commands: ["*"]\n  errors: ["EADDRINUSE"]' },
  { when: '\n  commands: ["pytest*"]\n  errors: ["command not found"]' },
  { when: '\n  errors: ["jq: command not found"]' },
  { when: 'always' },
])('a sound lesson passes: %j', (parts) => {
  expect(lintLesson(lessonText(parts))).toEqual([]);
});

test('every lesson that the manual shows passes', () => {
  const pages = [...readdirSync(repository), ...readdirSync(join(repository, 'docs')).map((name) => `docs/${name}`)];
  const examples = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => [...readFileSync(join(repository, page), 'utf8').matchAll(/^```markdown\n(.*?)^```$/gms)])
    .map(([, text]) => text)
    .filter((text) => /^ *when:/m.test(text));
  expect(examples.length).toBeGreaterThan(1);
  for (const text of examples) expect(lintLesson(text), text).toEqual([]);
});
