import { INSTRUCTION_FILE } from './shared-words.ts';

const DO =
  'use|utilize|rode|execute|faça|escreva|pergunte|verifique|crie|atualize|responda|adicione|altere|edite|apague|remova|mexa|suba|commite|coloque';

export const PORTUGUESE = `
# A correction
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

# A flat order, or one for the future
^(e|mas|por favor|) (sempre|nunca|jamais|nunca mais) (me|) (${DO})
^(e|mas|por favor|) (${DO}) sempre
não (${DO}) * (nunca|sem perguntar|sem me perguntar|sem minha|na main|na master|comentários|emojis)
você (deve|tem que|precisa) sempre
você (sempre|nunca) (deve|esquece)
(no futuro|da próxima vez|na próxima vez) (,|) (não|) (${DO})
(toda vez que|sempre que) você
(neste|nesse) (projeto|repo|repositório) (,|) (a gente|nós|) (não|sempre|nunca|) (usamos|usa|fazemos)
!não _ * (ainda|por enquanto|por agora)
# Remember it
^(e|por favor|) (lembre|lembra|memorize) (se|) (que|disso|isso|sempre|de|$)
(adicione|adiciona|coloque|coloca|anote|anota|salve|salva|escreva|registre) * (no|ao|em|na) (${INSTRUCTION_FILE}|sua memória)
# Why is the agent doing that?
(por que|porque|pq) (você|vc) (continua|está usando|tá usando|fez commit|fez push|commitou|não perguntou|não rodou)
quem (te|) (mandou|pediu para você)
# How work is done, in the tone of a rule
topic 1: (commitar|commite|ramo)
tone 5: (não fazemos|não usamos|proibido|obrigatório|tem que ser|por que você)

# An instruction, which counts once it is repeated
+^(por favor|) (sempre|não use|não adicione|evite)
`;
