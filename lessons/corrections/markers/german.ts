import { INSTRUCTION_FILE } from './shared-words.ts';

const DO =
  'nimm|nutze|nutz|benutze|benutz|verwende|führe|führ|mach|mache|schreib|schreibe|frag|frage|prüfe|erstelle|antworte|committe|pushe|ändere|lösche|füge|starte|teste|lass';
const TO_DO =
  'verwenden|benutzen|nutzen|ausführen|fragen|committen|pushen|mergen|schreiben|anfassen|antworten|testen|laufen lassen';

export const GERMAN = `
# A correction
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

# A flat order, or one for the future
^(und|aber|bitte|) (${DO}) (bitte|mich|) (immer|nie|niemals|grundsätzlich)
^(und|aber|) (bitte|) (immer|nie|niemals|grundsätzlich) * (${TO_DO}) $
^(und|aber|) (bitte|) nicht * (auf main|auf master|ohne zu fragen|ohne Rückfrage|ungefragt) * (${TO_DO})
^(und|aber|) (bitte|) keine (Kommentare|Emojis)
du (sollst|musst|darfst) (immer|nie|niemals)
(in Zukunft|künftig|zukünftig|nächstes Mal|beim nächsten Mal) (bitte|immer|nie|nicht|keine)
(jedes Mal|immer) (,|) wenn du
(in diesem Projekt|in diesem Repo|bei uns) (verwenden|nutzen|benutzen|machen) wir
!immer noch
# Remember it
(merk|merke) dir
(schreib|schreibe|trag|trage|füge|notiere|nimm|speichere) * (in|zur|zu) (die|der|deine|) (${INSTRUCTION_FILE})
# Why is the agent doing that?
(warum|wieso) (benutzt|verwendest|nutzt|committest|pushst|änderst|fragst) du
(warum|wieso) hast du * (committet|gepusht|nicht gefragt|schon wieder)
wer hat (dir|) gesagt , dass du
^hör (bitte|) auf (,|) * zu _ $
# How work is done, in the tone of a rule
topic 1: (committen|pushen|mergen|committet|gepusht)
tone 5: (niemals|verboten|Pflicht|grundsätzlich|warum hast du|wieso hast du)

# An instruction, which counts once it is repeated
+^(bitte|) (immer|nie|niemals|nutze|benutze|verwende|vermeide)
`;
