import { INSTRUCTION_FILE } from './shared-words.ts';

const DO =
  'usa|utiliza|ejecuta|corre|haz|escribe|pregunta|pregúntame|revisa|verifica|crea|actualiza|responde|respóndeme|añade|agrega';
const DONT =
  'uses|utilices|ejecutes|corras|hagas|escribas|subas|toques|modifiques|edites|borres|elimines|añadas|agregues|pongas|crees|cambies|commitees';

export const SPANISH = `
# A correction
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

# A flat order, or one for the future
^(y|pero|por favor|) siempre (${DO})
^(y|pero|por favor|) (${DO}) siempre
(nunca|jamás|nunca más) (${DONT})
no (${DONT}) * (nunca|sin preguntar|sin preguntarme|sin mi permiso|a main|a master|en main|en master|comentarios|emojis)
(debes|tienes que) siempre
(siempre|nunca) (debes|tienes que)
(en el futuro|la próxima vez|en adelante) (,|) (${DO}|no)
(cada vez que|siempre que) (${DONT}|termines)
en este (proyecto|repo|repositorio) (,|) (no|siempre|nunca|) (usamos|se usa|hacemos)
!no _ * (todavía|aún|por ahora)
# Remember it
^(y|por favor|) (recuerda|acuérdate|memoriza) (que|esto|siempre|de|$)
(añade|agrega|pon|anota|apunta|guarda|escribe|añádelo|ponlo|anótalo|guárdalo) * (en|a|al) (el|) (${INSTRUCTION_FILE}|tu memoria)
# Why is the agent doing that?
por qué (sigues|estás usando|estás haciendo|usas|hiciste commit|hiciste push|no preguntaste|no ejecutaste)
quién te (dijo|pidió|ha dicho|ha pedido)
# How work is done, in the tone of a rule
topic 1: (rama|ramas|confirmaciones)
tone 5: (nunca hay que|no hacemos|no usamos|prohibido|obligatorio|siempre hay que|por qué hiciste|por qué has)

# An instruction, which counts once it is repeated
+^(por favor|) (siempre|nunca|usa|utiliza|no uses|no añadas|evita)
`;
