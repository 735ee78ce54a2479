export const LOCALES = ['zh', 'ru', 'es', 'pt', 'fr', 'de', 'it', 'ja', 'ko'] as const;
export type Locale = (typeof LOCALES)[number];

export const LANGUAGES: Record<Locale, string> = {
  zh: 'Chinese',
  ru: 'Russian',
  es: 'Spanish',
  pt: 'Portuguese',
  fr: 'French',
  de: 'German',
  it: 'Italian',
  ja: 'Japanese',
  ko: 'Korean',
};

/** What a user says when a skill is wanted, by the skill's name. */
export const PHRASES: Record<string, Record<Locale, string[]>> = {
  'avoid-repeating-failures': {
    zh: ['又报错了', '还是同样的错误', '别再重复试了', '你在原地打转', '之前解决过', '记住这个解决办法'],
    ru: ['опять та же ошибка', 'ты ходишь по кругу', 'запомни это решение'],
    es: ['otra vez el mismo error', 'estás dando vueltas', 'recuerda esta solución'],
    pt: ['o mesmo erro de novo', 'você está andando em círculos', 'guarde esta solução'],
    fr: ['encore la même erreur', 'tu tournes en rond', 'retiens cette solution'],
    de: ['wieder derselbe Fehler', 'du drehst dich im Kreis', 'merk dir diese Lösung'],
    it: ['ancora lo stesso errore', 'stai girando in tondo', 'ricorda questa soluzione'],
    ja: ['また同じエラー', '堂々巡りしている', 'この解決策を覚えて'],
    ko: ['또 같은 오류야', '같은 시도만 반복하고 있어', '이 해결 방법 기억해 줘'],
  },
  'reflect-on-session': {
    zh: ['复盘一下', '回顾这次会话', '总结经验教训', '把学到的记下来', '把这个做成技能'],
    ru: ['подведи итоги сессии', 'сохрани, что узнал'],
    es: ['reflexiona sobre esta sesión', 'guarda lo que aprendiste'],
    pt: ['reflita sobre esta sessão', 'salve o que aprendeu'],
    fr: ['fais le bilan de la session', 'note ce que tu as appris'],
    de: ['reflektiere diese Sitzung', 'speichere, was du gelernt hast'],
    it: ['rifletti su questa sessione', 'salva ciò che hai imparato'],
    ja: ['このセッションを振り返って', '学んだことを保存して'],
    ko: ['이번 세션을 회고해 줘', '배운 내용을 저장해 줘'],
  },
};
