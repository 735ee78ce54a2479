import { resolve } from 'node:path';
import { errorMessage, expandHome, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { BUILT_IN_MARKERS } from './markers/built-in.ts';
import { typedText, unquoted } from './own-words.ts';
import {
  checkMarkers,
  type Marker,
  parseMarkers,
  SENTENCE_END,
  showsCorrection,
  showsInstruction,
  spoken,
} from './pattern.ts';

const MAX_MARKERS_BYTES = 128 * 1024;
const MIN_INSTRUCTION_WORDS = 3;

const parsed = new Map<string, Marker[]>();

export interface PromptReading {
  typed: string;
  /** It corrects the agent, or states a rule that is to last. */
  isCorrection: boolean;
  /** Its sentences that are worded as rules, in a form that ignores case, punctuation and "please". */
  instructions: string[];
  /** It says nothing but those. */
  isOnlyInstructions: boolean;
}

type Setting = Pick<Workspace, 'home' | 'host' | 'config'>;

export function readPrompt(setting: Setting, prompt: string): PromptReading {
  const typed = typedText(prompt);
  const own = unquoted(typed);
  const markers = markersFor(setting, own);
  const sentences = typed.split(SENTENCE_END).filter((sentence) => sentence.trim() !== '');
  const instructions = sentences
    .filter((sentence) => own.includes(unquoted(sentence)) && showsInstruction(markers, unquoted(sentence)))
    .map((sentence) =>
      spoken(sentence)
        .split(' ')
        .filter((word) => !['', ',', 'please'].includes(word)),
    )
    .flatMap((words) => (words.length >= MIN_INSTRUCTION_WORDS ? words.join(' ') : []));
  const isOnlyInstructions = instructions.length === sentences.length;
  return { typed, isCorrection: showsCorrection(markers, own), instructions, isOnlyInstructions };
}

/** Why the user's markers file cannot be used, if that is so. */
export function markersProblem(setting: Setting): string | undefined {
  try {
    customMarkers(setting);
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

/** The user's own list, if they have named one. Throws when it cannot be used. */
function customMarkers({ home, host, config }: Setting): Marker[] | undefined {
  const { markersFile } = config.corrections;
  if (!markersFile) return undefined;
  const file = resolve(home, expandHome(host, markersFile));
  const list = readTextFile(file, MAX_MARKERS_BYTES);
  if (list === undefined) throw new UserError(`corrections.markersFile: ${file} does not exist`);
  const markers = parseOnce(list);
  checkMarkers(markers, file);
  return markers;
}

function markersFor(setting: Setting, text: string): Marker[] {
  const custom = customMarkers(setting);
  if (custom) return custom;
  return BUILT_IN_MARKERS.filter(({ script }) => script.test(text)).flatMap(({ markers }) => parseOnce(markers));
}

function parseOnce(list: string): Marker[] {
  const markers = parsed.get(list) ?? parseMarkers(list);
  parsed.set(list, markers);
  return markers;
}
