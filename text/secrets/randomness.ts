/** For each letter, those that often follow it in English words and in the names that programmers make of them. */
const FOLLOWERS =
  `a:bcdfgiklmnprstuvwxy b:aeijlorsuy c:acehiklorstuy d:abdegilorsuy e:abcdefgilmnpqrstvwxy f:aefilorstuy
  g:aeghilnorsu h:aeiortuy i:abcdefgklmnoprstvxz j:aeosu k:aeins l:adefilopstuy m:abdeilmopsuy n:acdefgiklnopstuvy
  o:abcdefgiklmnoprstuvwx p:adehiloprstuy q:lu r:acdefgiklmnoprstuvy s:acehiklmopqstuwy t:acehilmoprstuxy
  u:abcdefgilmnprst v:aeio w:aehinors x:aceipt y:elmnopst z:aeio`.split(/\s+/);
const LIKELY_PAIRS = new Set(FOLLOWERS.flatMap((row) => [...row.slice(2)].map((next) => row.charAt(0) + next)));

/** The fewer kinds of character a value has, the more pairs it takes to tell it from a word. */
const MIN_PAIRS = { bothCases: 8, withDigits: 10, lettersOnly: 15 };
const MIN_DISTINCT_CHARACTERS = 8;
/** Most pairs in random letters and digits are odd, and a third of those in a name such as `parseUtf8Text`. */
const MIN_ODD_SHARE = 0.5;
const MAX_ODD_SHARE_OF_NAME = 0.4;
const MAX_JUDGED_LENGTH = 200;

/** Whether a value reads as drawn at random, and not as words: it keeps changing case, or pairs unlikely characters. */
export function looksGenerated(whole: string): boolean {
  const value = whole.slice(0, MAX_JUDGED_LENGTH);
  if (/^[\da-f]+$/i.test(value) && !/[a-f].*[A-F]|[A-F].*[a-f]/.test(value)) {
    return value.length >= 16 && /\d[a-f].*\d[a-f]/i.test(value);
  }
  const { pairs, odd } = countPairs(value);
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (pairs < MIN_PAIRS[hasBothCases ? 'bothCases' : /\d/.test(value) ? 'withDigits' : 'lettersOnly']) return false;
  // Padding and test data, such as `xxxx` and `abab`, use few characters.
  return odd / pairs >= MIN_ODD_SHARE && new Set(value).size >= MIN_DISTINCT_CHARACTERS;
}

/** Whether a value reads as a name that somebody chose, such as `src` or `myApp2`. */
export function looksChosen(value: string): boolean {
  const { pairs, odd } = countPairs(value.slice(0, MAX_JUDGED_LENGTH));
  return /^[a-z_.-]{3,}$/.test(value) || (pairs >= 3 && odd / pairs <= MAX_ODD_SHARE_OF_NAME);
}

function countPairs(value: string): { pairs: number; odd: number } {
  let pairs = 0;
  let odd = 0;
  for (let index = 1; index < value.length; index++) {
    const [one, other] = [value.charAt(index - 1), value.charAt(index)];
    const [before, after] = [kindOf(one), kindOf(other)];
    if (!before || !after || (before === 'digit' && after === 'digit')) continue;
    const isInWord = before === after || (before === 'upper' && after === 'lower');
    pairs++;
    if (!isInWord || !LIKELY_PAIRS.has((one + other).toLowerCase())) odd++;
  }
  return { pairs, odd };
}

function kindOf(character: string): 'lower' | 'upper' | 'digit' | undefined {
  if (character >= 'a' && character <= 'z') return 'lower';
  if (character >= 'A' && character <= 'Z') return 'upper';
  return character >= '0' && character <= '9' ? 'digit' : undefined;
}
