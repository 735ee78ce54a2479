import { CHINESE } from './chinese.ts';
import { ENGLISH } from './english.ts';
import { FRENCH } from './french.ts';
import { GERMAN } from './german.ts';
import { ITALIAN } from './italian.ts';
import { JAPANESE } from './japanese.ts';
import { KOREAN } from './korean.ts';
import { PORTUGUESE } from './portuguese.ts';
import { RUSSIAN } from './russian.ts';
import { SPANISH } from './spanish.ts';

/**
 * In the syntax of a markers file (see pattern.ts). A marker speaks to the agent about how it works. A word such as
 * "never", "wrong" or "again" is not one by itself, since requests and bug reports are full of them.
 * Only the lists in a prompt's own script are read.
 */
export const BUILT_IN_MARKERS: readonly { script: RegExp; markers: string }[] = [
  { script: /[a-z]/i, markers: ENGLISH + SPANISH + PORTUGUESE + FRENCH + GERMAN + ITALIAN },
  { script: /[\u0400-\u04ff]/, markers: RUSSIAN },
  { script: /[\u3040-\u30ff\u3400-\u9fff]/, markers: JAPANESE + CHINESE },
  { script: /[\uac00-\ud7af]/, markers: KOREAN },
];
