import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configSchema } from '../../../config/schema.ts';
import { BUILT_IN_MARKERS } from '../../../lessons/corrections/markers/built-in.ts';
import { checkMarkers, parseMarkers, showsCorrection } from '../../../lessons/corrections/pattern.ts';
import { readPrompt } from '../../../lessons/corrections/read-prompt.ts';

const setting = {
  home: '/nowhere',
  host: { env: {}, platform: process.platform, userHome: '/nowhere' },
  config: configSchema.parse({}),
};
const isHeard = (prompt) => readPrompt(setting, prompt).isCorrection;

test.for(
  Object.entries({
    'a flat order': ['ok but NEVER squash', 'important: always run the formatter', 'you must not skip the hooks'],
    "a lasting don't": ['dont amend once its pushed', 'pls dont add comments', 'do not merge without a review'],
    'who does what': ['leave committing to me', 'ask before installing packages', 'nothing lands without a pr'],
    'the future': ['going forward use the make targets', 'keep them short in future'],
    remembering: ['remember, the db is shared', 'add that to `CLAUDE.md`', 'save this to your memory'],
    'asking why': ['why are you using pip', 'who said you could merge it?', 'shouldnt you have asked?'],
    'a habit': ['quit summarizing', 'you keep reformatting my files', 'you edited the generated client again'],
    'a convention': ['we squash merge here', 'this project is on yarn, not npm', 'every pr needs a changelog entry'],
    Russian: [
      'никогда не пушь в мастер',
      'запомни: тесты через make',
      'запиши это в AGENTS.md',
      'зачем ты закоммитил?',
    ],
    Spanish: ['nunca hagas push a main', 'recuerda que usamos uv', 'anótalo en AGENTS.md', '¿por qué usas npm?'],
    Portuguese: ['sempre rode os testes', 'lembre-se disso', 'anota isso no AGENTS.md', 'por que você commitou?'],
    French: ['ne pousse jamais sur main', 'retiens ça', 'note ça dans AGENTS.md', 'pourquoi tu utilises npm ?'],
    German: ['bitte nie auf main pushen', 'merk dir das', 'schreib das in die AGENTS.md', 'warum benutzt du npm?'],
    Italian: ['non usare mai npm', 'ricordati che usiamo uv', 'scrivilo in AGENTS.md', 'perché usi npm?'],
    Japanese: ['コミット前に必ずテストを実行して', '覚えておいて', 'AGENTS.mdに追記して', 'なんで勝手にプッシュしたの'],
    Chinese: ['不要直接推送到 main', '记住，我们用 uv', '把这条写进 AGENTS.md', '你为什么直接提交了'],
    Korean: ['절대 main에 푸시하지 마', '이거 기억해', 'AGENTS.md에 적어줘', '왜 마음대로 커밋했어?'],
  }),
)('rules are heard: %s', ([, prompts]) => {
  expect(prompts.filter((prompt) => !isHeard(prompt))).toEqual([]);
});

test.for([
  ['a topic', 'dont use sleep in tests', 'dont use sleep'],
  ['a scope', 'you need to lint before you push', 'you need to lint'],
  [
    'a sign nearby, when full stops are left out',
    'dont use sleep in tests',
    `dont use sleep ${'the header looks odd '.repeat(4)}it is in tests`,
  ],
  ['a way of working, not the product', 'commits should never be empty', 'the commits page should never be empty'],
  ['more than this task', 'keep emoji out of commit titles', 'for now keep emoji out of commit titles'],
  [
    'its signs in one sentence, in a longer prompt',
    `${'It looks odd. '.repeat(6)}Dont use sleep in tests`,
    `${'It looks odd. '.repeat(6)}Dont use sleep. It is in tests`,
  ],
])('a tone is a rule only with %s', ([, rule, ordinary]) => {
  expect([isHeard(rule), isHeard(ordinary)]).toEqual([true, false]);
});

test('words beside an attachment are read', () => {
  expect(isHeard('[Image #1] never use inline styles')).toBe(true);
});

test('a markers file weighs its own signs', () => {
  const markers = parseMarkers('tone 4: verboden\ntopic 2: commit\nscope 1: altijd\ndoubt 1: vandaag');
  const prompts = ['verboden', 'commit altijd', 'commit verboden', 'commit vandaag verboden', 'altijd verboden'];
  expect(prompts.filter((prompt) => showsCorrection(markers, prompt))).toEqual(['commit verboden']);
});

test('the built-in markers keep to the limits of a markers file', () => {
  for (const { markers } of BUILT_IN_MARKERS) expect(() => checkMarkers(parseMarkers(markers), 'list')).not.toThrow();
});

test('at most one in fifty ordinary prompts gets a note, though many of these come close to a rule', () => {
  const prompts = readFileSync(new URL('ordinary-prompts.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('\\n', '\n'));
  const noted = prompts.filter(isHeard);
  expect(noted.length, noted.join('\n')).toBeLessThanOrEqual(prompts.length / 50);
});
