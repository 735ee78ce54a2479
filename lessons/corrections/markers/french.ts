import { INSTRUCTION_FILE } from './shared-words.ts';

const DO =
  'utilise|utilisez|lance|lancez|exécute|fais|faites|écris|demande|vérifie|crée|mets|réponds|ajoute|passe|pousse|commit|commite|touche|modifie|supprime';
const DONT = "ne _|n'utilise|n'utilisez|n'ajoute|n'écris|n'exécute|n'édite";

export const FRENCH = `
# A correction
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

# A flat order, or one for the future
^(et|mais|stp|) (${DO}) (moi|) toujours
^(et|mais|stp|) (${DONT}) (plus|) jamais
^(et|mais|) (ne jamais|toujours) (utiliser|lancer|faire|écrire|demander|vérifier|pousser|commiter|modifier|toucher)
^(et|mais|stp|) (${DONT}) pas * (sans me demander|sans demander|sans mon|sur main|sur master|de commentaires|d'emojis)
(tu dois|tu ne dois|vous devez|il faut|il ne faut) (toujours|jamais)
(à l'avenir|la prochaine fois) (,|) (${DO}|${DONT})
chaque fois que tu
dans ce (projet|dépôt|repo) (,|) on (utilise|n'utilise|ne|fait)
!(${DONT}) pas * (encore|pour l'instant|pour le moment)
# Remember it
^(et|stp|) (retiens|retenez|souviens toi|rappelle toi|mémorise)
(ajoute|note|mets|écris|enregistre) * (dans|à|au) (le|) (${INSTRUCTION_FILE}|ta mémoire)
# Why is the agent doing that?
pourquoi (est ce que|) (tu continues|tu utilises|utilises tu|tu as commité|tu as poussé|as tu poussé|tu n'as pas)
qui t'a (dit|demandé)
# How work is done, in the tone of a rule
topic 1: (branche|branches|commiter|pousser)
tone 5: (interdit|obligatoire|on ne _ jamais|on ne _ pas|pourquoi tu|pourquoi as tu)

# An instruction, which counts once it is repeated
+^(utilise|utilisez|n'utilise|n'utilisez|n'ajoute|évite|toujours|jamais|ne jamais)
`;
