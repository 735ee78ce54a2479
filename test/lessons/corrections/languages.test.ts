import { describe, expect, test } from 'vitest';
import { configSchema } from '../../../config/schema.ts';
import { readPrompt } from '../../../lessons/corrections/read-prompt.ts';

const setting = {
  home: '/nowhere',
  host: { env: {}, platform: process.platform, userHome: '/nowhere' },
  config: configSchema.parse({}),
};
const isCorrection = (prompt) => readPrompt(setting, prompt).isCorrection;

const LANGUAGES = {
  English: [
    [
      'No, use pnpm.',
      "That's wrong, the config lives in etc/.",
      'that’s not what I asked for',
      'I already told you to keep the tests green',
      'Use `pnpm`, not `npm`.',
      'You forgot the changelog again',
      'How many times do I have to tell you?',
      'Stop adding comments',
      'Never push to main again.',
      'From now on answer in French',
      "No. Don't touch the lock file",
      'Wrong file.',
      "don't use npm, use pnpm",
      'No, dont do that',
      'no use yarn not npm',
      'Actually, use vitest instead of jest',
      "Please don't use any, I've said this before",
    ],
    [
      'first run the tests',
      'what is wrong here',
      'No, thanks.',
      'I said that before the release we should test',
      'As I said in the ticket, add a login page',
      'Write a CLI. Use TypeScript, not JavaScript.',
      'No, go ahead',
      'Run it again',
      'Something is wrong with the login page',
      "Check whether that's wrong",
      'Stop the server',
      'It never returns, find out why',
      'Actually, add a footer too',
      "Don't forget the tests",
      'Wrong password errors should show a hint',
      'If you forgot your password, a link is sent',
      'Use the staging database',
      'There is no use for this helper',
      "Don't run the tests again",
      'No problem, use whichever you like',
      'Use a map, not sure which kind',
      'I said hello in the chat and the bot crashed',
      'Fix the typo, you always get a 404 otherwise',
    ],
  ],
  Russian: [
    [
      'Нет, не так',
      'Я же просил не трогать тесты',
      'Ты опять забыл про линтер',
      'Это неправильно.',
      'Используй pnpm, а не npm',
      'Сколько раз тебе повторять?',
    ],
    [
      'Сначала запусти тесты',
      'Что здесь не так?',
      'Нет, спасибо',
      'Запусти ещё раз',
      'Функция работает неправильно, почини',
      'Опять упал CI, посмотри',
      'Не то чтобы срочно, но обнови доки',
    ],
  ],
  Spanish: [
    [
      'No, usa pnpm',
      'Eso está mal.',
      'Ya te dije que no toques los tests',
      'No es lo que te pedí',
      'No vuelvas a borrar archivos',
      'eso esta mal',
    ],
    [
      'Primero ejecuta las pruebas',
      '¿Qué está mal aquí?',
      'No, gracias',
      'No funciona el login',
      'Ejecútalo otra vez',
      'Usa el que quieras, no importa',
      'El servidor deja de responder',
      'Usa la rama nueva, no tengo acceso a la otra',
    ],
  ],
  Portuguese: [
    [
      'Não, use pnpm',
      'Isso está errado',
      'Já te disse para não mexer nos testes',
      'Não foi isso que eu pedi',
      'Você esqueceu o changelog',
      'nao e isso',
    ],
    [
      'Primeiro rode os testes',
      'O que está errado aqui?',
      'Não, obrigado',
      'Rode de novo',
      'O build não funciona',
      'Use qualquer um, não importa',
      'Use a branch nova, não consigo abrir a outra',
    ],
  ],
  French: [
    [
      'Non, utilise pnpm',
      "Ce n'est pas ce que j'ai demandé",
      "Je t'ai déjà dit de ne pas toucher aux tests",
      "C'est faux.",
      'Tu as encore oublié le linter',
      "Arrête d'ajouter des commentaires",
    ],
    [
      "Lance d'abord les tests",
      "Qu'est-ce qui ne va pas ici ?",
      'Non, merci',
      'Arrête le serveur',
      'Relance encore une fois',
      'Utilise le cache, pas besoin de tout refaire',
      "Si c'est faux, renvoie une erreur",
    ],
  ],
  German: [
    [
      'Nein, nimm pnpm',
      'Das ist falsch.',
      'Ich habe dir doch gesagt, keine Kommentare',
      'Du hast schon wieder die Tests gelöscht',
      'Das ist nicht das, was ich wollte',
      'Ab jetzt immer auf Deutsch',
    ],
    [
      'Führe zuerst die Tests aus',
      'Was ist hier falsch?',
      'Nein, danke',
      'Starte es noch mal',
      'Das Datum ist falsch formatiert',
      'Der Server hört auf Port 80',
      'Hör auf Port 8080',
    ],
  ],
  Italian: [
    [
      'No, usa pnpm',
      'È sbagliato.',
      'Ti ho già detto di non toccare i test',
      'Non è quello che ho chiesto',
      'Hai dimenticato il changelog',
      'Smettila di aggiungere commenti',
    ],
    [
      'Prima esegui i test',
      "Cosa c'è di sbagliato qui?",
      'No, grazie',
      'Eseguilo di nuovo',
      'Il login non funziona',
      'Usa quello che vuoi, non importa',
      'Usa il nuovo branch, non riesco ad aprire quello vecchio',
    ],
  ],
  Japanese: [
    [
      '違う、pnpmを使って',
      'いいえ、pnpmを使ってください',
      'そうじゃなくて、設定ファイルのほう',
      'テストは触らないでって言ったよね',
      '何度言えばわかるの',
      '勝手にコミットしないで',
      'npmではなくpnpmを使ってください',
    ],
    [
      'まずテストを実行して',
      'ここは何が間違っていますか',
      'いいえ、結構です',
      'もう一度実行して',
      '違うブランチに切り替えて',
      'この二つの違いを教えて',
    ],
  ],
  Chinese: [
    [
      '不对，用 pnpm',
      '你又忘了跑测试',
      '我说过不要改配置',
      '这不是我要的',
      '不要再加注释了',
      '以后都用中文回答',
      '你搞錯了',
    ],
    [
      '先运行测试',
      '这里有什么不对吗',
      '不用了，谢谢',
      '再运行一次',
      '这个函数的结果不对，帮我看看',
      '出错了，看一下日志',
      '以后再说',
      '以后要支持多语言，先预留接口',
    ],
  ],
  Korean: [
    [
      '아니, 그게 아니라 설정 파일이야',
      '아니, pnpm 써',
      '테스트 건드리지 말라고 했잖아',
      '몇 번을 말해야 해?',
      '틀렸어.',
      '앞으로는 한국어로 답해',
      'npm 말고 pnpm 써',
    ],
    [
      '먼저 테스트를 실행해',
      '여기 뭐가 잘못됐어?',
      '아니요, 괜찮아요',
      '다시 실행해 줘',
      '비밀번호가 틀렸을 때 메시지를 보여줘',
      '앞으로 가기 버튼을 추가해',
    ],
  ],
};

describe.for(Object.entries(LANGUAGES))('%s', ([, [corrections, everyday]]) => {
  test('corrections are noticed', () => expect(corrections.filter((prompt) => !isCorrection(prompt))).toEqual([]));
  test('everyday prompts stay quiet', () => expect(everyday.filter(isCorrection)).toEqual([]));
});

const SAID = "No, that's wrong. I told you to use pnpm.";

test.for([
  ['a block quote', `Answer this review\n> ${SAID}`],
  ['a code fence', `Add this fixture\n\`\`\`\n${SAID}\n\`\`\``],
  ['an unclosed fence', `Add this fixture\n\`\`\`\n${SAID}`],
  ['indented text', `Add this fixture\n\n    ${SAID}`],
  ['double quotes', `Make the bot say "${SAID}" on a bad guess`],
  ['single quotes', `Make the bot say '${SAID}' on a bad guess`],
  ['curly quotes', `Translate “${SAID}”`],
  ['corner brackets', '「違う、そうじゃない」を英訳して'],
  ['inline code', `Search for \`${SAID}\``],
  ['what a colon introduces', `Translate this: ${SAID}`],
  ['lines that a colon introduces', `My colleague wrote:\n\n${SAID}\n\n${SAID}`],
  ['a tag', `Summarise\n<pasted_content id="1">\n${SAID}\n</pasted_content>`],
  ['a chat log', `Summarise this\n[10:02] sam ${SAID}\nuser: ${SAID}`],
  ['the middle of a paste', `Summarise this\n\nDear all\n\n${SAID}\n\nRegards`],
  ['a plan', `Implement this plan\n\n# Plan\n\n${SAID}`],
  ['a role', `You are a strict teacher. ${SAID}`],
  ['a long paragraph', `${'The quick brown fox jumps. '.repeat(40)}${SAID}`],
  ["unloop's own note", `[unloop] ${SAID}`],
])("%s is not the user's own words", ([, prompt]) => {
  expect(isCorrection(prompt)).toBe(false);
});

test('a correction before or after a paste is noticed', () => {
  expect(isCorrection(`${SAID}\n\n${'x'.repeat(5_000_000)}`)).toBe(true);
  expect(isCorrection(`Look:\n\`\`\`\nnpm ERR!\n\`\`\`\n${SAID}`)).toBe(true);
  expect(isCorrection(`<ide_selection>const a = 1</ide_selection>\n${SAID}`)).toBe(true);
});
