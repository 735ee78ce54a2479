import { INSTRUCTION_FILE } from './shared-words.ts';

const DO =
  'usa|utilizza|esegui|lancia|fai|scrivi|chiedi|chiedimi|controlla|verifica|crea|aggiorna|rispondi|rispondimi|aggiungi';
const TO_DO =
  'usare|utilizzare|eseguire|lanciare|fare|scrivere|toccare|modificare|cancellare|aggiungere|mettere|committare|pushare';

export const ITALIAN = `
# A correction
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

# A flat order, or one for the future
^(e|ma|per favore|) (${DO}) sempre
non (${TO_DO}) mai
^(e|ma|) mai (${TO_DO})
non (${TO_DO}) * (senza chiedere|senza chiedermelo|senza il mio|su main|su master|commenti|emoji)
(devi sempre|non devi mai)
(in futuro|la prossima volta) (,|) (${DO}|non)
ogni volta che (fai|modifichi|tocchi|aggiungi|scrivi|finisci)
in questo (progetto|repo|repository) (,|) (non|) (usiamo|si usa|facciamo)
!non _ * (ancora|per ora|per adesso)
# Remember it
^(e|per favore|) (ricorda|ricordati|ricordatelo|memorizza) (che|di|questo|sempre|$)
(aggiungi|scrivi|metti|annota|salva|aggiungilo|scrivilo|mettilo) * (in|a|ad|al|nel|nella) (${INSTRUCTION_FILE}|tua memoria)
# Why is the agent doing that?
perché (continui a|stai usando|usi|hai fatto commit|hai fatto push|hai committato|non hai chiesto|non hai eseguito)
chi ti ha (detto|chiesto)
# How work is done, in the tone of a rule
topic 1: (committare|pushare|ramo)
tone 5: (vietato|obbligatorio|non si fa|non usiamo|non facciamo|perché hai)

# An instruction, which counts once it is repeated
+^(per favore|) (non usare|non aggiungere|mai)
`;
