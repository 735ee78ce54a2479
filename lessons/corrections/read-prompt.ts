import { join, resolve } from 'node:path';
import { UserError } from '../../config/errors.ts';
import { readTextFile } from '../../config/text-file.ts';
import type { Workspace } from '../../config/workspace.ts';
import { BUILT_IN_MARKERS } from './markers.ts';
import { typedText, unquoted } from './own-words.ts';
import { compileMarkers, type Markers, spoken } from './pattern.ts';

const MAX_MARKERS_BYTES = 128 * 1024;
const MIN_INSTRUCTION_WORDS = 3;
const SENTENCE_END = /[.!?]\s|[\n。！？]/;

const compiled = new Map<string, Markers>();

export interface PromptReading {
  typed: string;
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
  const lists = markersFor(setting, own);
  const shows = (kind: keyof Markers, text: string): boolean => {
    const words = spoken(text);
    return lists.some((list) => list[kind].test(words.replace(list.exceptions, ' ')));
  };
  const sentences = typed.split(SENTENCE_END).filter((sentence) => sentence.trim() !== '');
  const instructions = sentences
    .filter((sentence) => own.includes(unquoted(sentence)) && shows('instructions', unquoted(sentence)))
    .map((sentence) =>
      spoken(sentence)
        .split(' ')
        .filter((word) => !['', ',', 'please'].includes(word)),
    )
    .flatMap((words) => (words.length >= MIN_INSTRUCTION_WORDS ? words.join(' ') : []));
  const isOnlyInstructions = instructions.length === sentences.length;
  return { typed, isCorrection: shows('corrections', own), instructions, isOnlyInstructions };
}

/** The user's own list, if they have named one. Throws when it cannot be used. */
export function customMarkers({ home, host, config }: Setting): Markers | undefined {
  const { markersFile } = config.corrections;
  if (!markersFile) return undefined;
  const file = /^~[\\/]/.test(markersFile) ? join(host.userHome, markersFile.slice(2)) : resolve(home, markersFile);
  const list = readTextFile(file, MAX_MARKERS_BYTES);
  if (list === undefined) throw new UserError(`corrections.markersFile: ${file} does not exist`);
  return compileOnce(list, file);
}

function markersFor(setting: Setting, text: string): Markers[] {
  const custom = customMarkers(setting);
  if (custom) return [custom];
  return BUILT_IN_MARKERS.filter(({ script }) => script.test(text)).map(({ markers }) =>
    compileOnce(markers, 'markers'),
  );
}

function compileOnce(list: string, source: string): Markers {
  const markers = compiled.get(list) ?? compileMarkers(list, source);
  compiled.set(list, markers);
  return markers;
}
