/**
 * In the syntax of a markers file (see pattern.ts). A marker speaks to the agent about what it did. A word such as
 * "wrong", "again" or "first" is never one by itself, since everyday requests are full of them.
 */
const ENGLISH = `
^(no|nope|no no), (use|don't|do not|never|always|not that|not like|not this|stop|wrong|I said|I meant|I asked|we use|we don't|you should|you need|you have to|it should|that's not|that is not)
^(no|but|and|actually|) (that's|that is|this is) (just|still|all|completely|totally|) (wrong|incorrect|not right|not correct) $
^(no|but|) (you're|you are) (wrong|mistaken|doing it wrong)
^(wrong|incorrect|wrong again|correction|not like that) $
^wrong (file|branch|folder|directory|command|approach|place) (again|) $
not what I (asked|meant|wanted|said|told you)
not how we (do|write|name|run)
^(but|and|) (I|I've|I have) (already|just|) (told|asked) you
^(but|) I (already|just|never) said
^I said (to|not|no|don't|do not|never|use)
^(as|like) I (already|) (said|told you)
!(as|like) I (already|) said in (the|my|our) (ticket|issue|spec|description|email|PR|readme)
^(I've|I have|I) (said|told you) (this|that|it) (before|already) $
^^no use * not _ $
^^actually , use * (instead|not)
^I keep (telling|asking|reminding) you
^I (didn't|did not|never) (ask|asked|tell you|told you) (you|for|to)
how many times (do I have to|have I told|must I|did I tell)
^for the (second|third|last) time $
^(again|once again), (don't|do not|never|always|use)
^(but|and|) you (keep|always|still) (using|adding|forgetting|ignoring|doing|making|running|changing|forget|ignore|didn't|haven't)
^(but|and|) you (forgot|ignored|misunderstood|did it again|did it wrong|weren't supposed to|used the wrong|edited the wrong|changed the wrong)
^you (shouldn't have|should not have|should have used|should have asked)
^why (do|are) you (keep|still)
^(please|) stop (doing|using|adding|guessing|asking|apologizing|apologising|changing|making)
^(please|and|) (don't|do not|never) (ever|) do (that|this|it) (again|anymore|$)
^(please|and|) (don't|do not|never) (ever|) * again $
!(don't|do not) (run|try|test|check|build) * again
^(please|and|) from now on
^we use * , (not|never)
^^(please|) (always|) use * , (not|never)
!, not (sure|urgent|important|a big deal)
^^(please|) (don't|do not|never) use * , use
^we (don't|do not|never) use
+^(please|and|also|) (always|never|don't|do not|use|only use|avoid|prefer|make sure|remember to)
`;

const RUSSIAN = `
^нет, (не так|не надо|не нужно|используй|я же|я просил|я просила|я имел|я имела|надо было|неправильно)
^(это|) (неправильно|неверно|не так|не то) $
^(опять|снова) (не так|не то|ты)
^ты (опять|снова) (забыл|забыла|сделал|используешь|использовал|добавил|сломал|не)
^ты (забыл|забыла|ошибся|ошиблась|не понял|не поняла|неправильно|проигнорировал)
я (же|уже|ведь) (тебе|) (говорил|говорила|сказал|сказала|просил|просила)
не то, что я (просил|просила|имел|имела|хотел|хотела)
^я (тебя|этого|) не (просил|просила)
сколько раз (тебе|можно|) (повторять|говорить)
^(больше|никогда) (так|) не (делай|используй|добавляй)
^не делай (так|этого|больше)
^(перестань|хватит) (использовать|добавлять|делать|гадать)
^впредь
^^используй * , а не
+^(пожалуйста|) (всегда|никогда|используй|не используй|не добавляй|не трогай|не забывай)
`;

const SPANISH = `
^no, (usa|utiliza|así no|eso no|no uses|no hagas|te dije|te pedí|me refería)
^(eso|esto|) (está mal|es incorrecto|no es correcto) $
^así no $
no es lo que (te|) (pedí|quería|dije)
^(ya|) te (lo|) (dije|he dicho|pedí)
^no te (lo|) (pedí|he pedido)
cuántas veces (te|) (tengo que|he dicho|lo tengo que)
^(te equivocaste|te has equivocado|olvidaste|te olvidaste|has vuelto a|volviste a|sigues usando)
^no vuelvas a
^deja de (usar|hacer|añadir|agregar|adivinar)
^(de ahora en adelante|a partir de ahora)
^^usa * , no (uses|) _ $
!, no (importa|funciona|urge)
+^(por favor|) (siempre|nunca|usa|utiliza|no uses|no añadas|evita)
`;

const PORTUGUESE = `
^não, (use|usa|assim não|não use|não faça|não é isso|eu disse|eu pedi|eu quis)
^(isso|isto|) (está|tá) (errado|incorreto) $
^(assim não|não é isso|não é assim) $
não (é|foi|era) (isso|o) que (eu|) (pedi|queria|disse)
^(eu|) já (te|lhe|) (disse|falei|pedi)
^eu não pedi
quantas vezes (eu|) (tenho que|preciso|vou ter que) (dizer|falar|repetir|pedir)
^você (esqueceu|errou|ignorou|continua usando|entendeu errado)
^(não|nunca mais) faça (isso|isto)
^(pare|para) de (usar|fazer|adicionar|adivinhar)
^(de agora em diante|a partir de agora|daqui pra frente|daqui para a frente|daqui para frente)
^^(use|usa) * , não (use|) _ $
!, não (precisa|importa|funciona)
+^(por favor|) (sempre|não use|não adicione|evite)
`;

const FRENCH = `
^non, (utilise|utilisez|pas comme ça|pas ça|n'utilise|ne fais|j'ai dit|je t'ai|je voulais|il faut|il fallait)
^(c'est faux|c'est incorrect|ce n'est pas ça|c'est pas ça|ce n'est pas correct|pas comme ça) $
pas ce que (j'ai|je t'ai|je vous ai|je) (demandé|dit|voulais)
^je (t'ai|te l'ai|vous ai|vous l'ai) (déjà|) (dit|demandé)
^je ne (t'ai|vous ai) (pas|jamais) demandé
combien de fois (dois-je|faut-il|je dois) (te|vous|le) (le|) (dire|répéter)
^(tu as|t'as|vous avez) (encore|) (oublié|ignoré|mal compris)
^tu (t'es trompé|te trompes|continues à)
^ne (fais|faites|refais) (plus|jamais|plus jamais) (ça|cela)
^(arrête|arrêtez) (d'utiliser|d'ajouter|de faire|de deviner)
^(désormais|dorénavant|à partir de maintenant)
^^(utilise|utilisez) * , pas _ $
!, pas (besoin|urgent|grave)
+^(utilise|utilisez|n'utilise|n'utilisez|n'ajoute|évite|toujours|jamais|ne jamais)
`;

const GERMAN = `
^nein, (nimm|nutze|benutze|verwende|nicht so|so nicht|das ist nicht|ich meinte|ich sagte|ich habe gesagt|du sollst)
^(das ist|) (falsch|nicht richtig) $
^(so nicht|das stimmt nicht) $
nicht (das|) (,|) was ich (wollte|meinte|gesagt|verlangt)
^(ich|das) (habe|hab|hatte) (ich|) (dir|es dir|) (doch|schon|bereits|doch schon) (mal|) gesagt
^ich (habe|hab) dir gesagt
^wie oft (muss|soll) ich (dir|das|es) * (sagen|wiederholen|erklären)
^du hast (schon wieder|wieder|vergessen|mich falsch)
^du hast * (vergessen|ignoriert) $
^(mach|tu) das (nie|nicht) (wieder|mehr|noch mal|nochmal)
^hör (bitte|) auf (damit|$)
^(ab jetzt|von nun an|ab sofort)
^^(nimm|nutze|benutze|verwende) * , nicht _ $
!, nicht (dringend|wichtig|schlimm)
+^(bitte|) (immer|nie|niemals|nutze|benutze|verwende|vermeide)
`;

const ITALIAN = `
^no, (usa|non così|non usare|non fare|ho detto|ti ho|intendevo|devi)
^(questo|così|) (è sbagliato|sbagliato|non è corretto|non è giusto) $
^non così $
non è (quello|ciò) che (ti|) (ho chiesto|volevo|intendevo|ho detto)
^(ti ho|te l'ho|ti avevo) (già|) (detto|chiesto)
^non ti ho chiesto
quante volte (te lo|ti|) devo (dire|dirlo|dirti|dirtelo|ripetere|ripeterlo)
^(hai sbagliato|hai dimenticato|ti sei dimenticato|hai ignorato|hai capito male|continui a usare)
^non (farlo|rifarlo) (più|mai più)
^(smettila|smetti) di
^(d'ora in poi|da ora in poi|d'ora in avanti)
^^usa * , non (usare|) _ $
!, non (serve|importa|funziona|preoccuparti)
+^(per favore|) (non usare|non aggiungere|mai)
`;

const JAPANESE = `
^(いや|いいえ|それは|それ|) (違う|違います|ちがう|ちがいます) (よ|って|) $
^^(いや|いいえ) , * を使って
^(そうじゃな|そうではな|そういう意味じゃな|そういう意味ではな)
^(それは|それ) 間違 (い|って)
(さっきも|前にも|何度も|先ほども) (言った|言いました|言って|伝えた|伝えました)
(と|って) (言った|言いました) (でしょ|よね|はず|のに|だろ)
(何度|何回) (言えば|言ったら|言わせる)
(頼んで|お願いして) (ない|いない|いません)
二度と * ないで
勝手に * ないで
^(今後は|これからは|次からは)
^^* (ではなく|じゃなくて) * を使って
+(必ず|常に|を使って|使わないで|しないで)
`;

const CHINESE = `
^(不对|不對|错了|錯了|不是这样|不是這樣|不是这样的|又错了|又錯了) $
^(这|這|这样|這樣) (不对|不對|是错的|是錯的) $
^(不|不是), (用|要用|应该|應該|我是说|我是說|我说的是|我說的是|别|別|不要)
^你 (又|) (搞错|搞錯|弄错|弄錯|理解错|理解錯|错了|錯了|忘了|忘记|忘記)
^你 (怎么|怎麼) 又
^我 (已经|已經|都|不是|刚才|剛才|之前|) (跟你|和你|) (说过|說過|告诉过你|告訴過你)
(说|說) (了|过|過) (多少|几|幾) (次|遍)
不是我 (要的|想要的|说的|說的|的意思)
^我 (没|沒) (有|) (让|讓|叫) 你
^(请|請|) (不要|别|別) 再
^(以后|以後|今后|今後) (都|不要|别|別|请|請|一律)
^(从现在|從現在) (开始|開始|起)
^^(用|使用) * , (不要用|别用|別用|而不是)
+^(请|請|) (总是|總是|始终|始終|一律|永远|永遠|不要|务必|務必|使用)
`;

const KOREAN = `
^(아니|아니요|아뇨|아니야), (그게 아니|그거 말고|그렇게 말고|내 말은|제 말은)
^^(아니|아니요|아뇨|아니야), * (써|써줘|사용해|사용해줘|쓰세요|사용하세요) $
^(그게|그건|그런 뜻이) (아니라|아니야|아니에요|아닙니다|아니고)
^(그건|그거|) (틀렸어|틀렸어요|틀렸습니다|틀렸잖아) $
(말했잖아|말했잖아요|라고 했잖|말씀드렸잖)
(이미|아까|전에도) (말했|말씀드렸)
몇 번 (을|이나|) (말해|말했|얘기해)
(요청한|원한|원하는|말한) (게|건|것이) (아니|아닙)
^또 (잊었|까먹었|틀렸)
^다시는 * 지 (마|말)
그렇게 하지 (마|말)
^(앞으로는|이제부터는|다음부터는)
^^* 말고 * (써|써줘|사용해|사용해줘|쓰세요|사용하세요) $
+(항상|절대|반드시|사용하지 마|쓰지 마)
`;

/** Only the lists in a prompt's own script are read. */
export const BUILT_IN_MARKERS: readonly { script: RegExp; markers: string }[] = [
  { script: /[a-z]/i, markers: ENGLISH + SPANISH + PORTUGUESE + FRENCH + GERMAN + ITALIAN },
  { script: /[\u0400-\u04ff]/, markers: RUSSIAN },
  { script: /[\u3040-\u30ff\u3400-\u9fff]/, markers: JAPANESE + CHINESE },
  { script: /[\uac00-\ud7af]/, markers: KOREAN },
];
