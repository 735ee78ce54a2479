import { type AST, parseRegExpLiteral } from '@eslint-community/regexpp';

/** Every text holds the empty word. */
const ANY_TEXT = [''];

/** Words of which a text must hold one for the pattern to match it. It errs only by letting too much through. */
export function requiredWords(source: string, flags: string): string[] {
  // Unicode case folding matches `s` to `ſ`, which lower case does not.
  if (flags.includes('i') && /[uv]/.test(flags)) return ANY_TEXT;
  return wordsOf(parseRegExpLiteral(`/${source}/${flags}`).pattern, flags.includes('i'));
}

function wordsOf(node: AST.Node, ignoresCase: boolean): string[] {
  const oneOf = (choices: AST.Node[]): string[] => {
    const words = [...new Set(choices.flatMap((choice) => wordsOf(choice, ignoresCase)))];
    const needed = words.filter((word) => !words.some((other) => other !== word && word.includes(other)));
    return needed.length > 0 ? needed : ANY_TEXT;
  };
  switch (node.type) {
    case 'Alternative':
      return wordsOfSequence(node.elements, ignoresCase);
    case 'Pattern':
    case 'CapturingGroup':
      return oneOf(node.alternatives);
    case 'Group':
      return node.modifiers ? ANY_TEXT : oneOf(node.alternatives);
    case 'Assertion':
      return 'alternatives' in node && !node.negate ? oneOf(node.alternatives) : ANY_TEXT;
    case 'Quantifier':
      return node.min > 0 ? wordsOf(node.element, ignoresCase) : ANY_TEXT;
    case 'CharacterClass':
      return node.negate ? ANY_TEXT : oneOf(node.elements);
    default:
      return [letterOf(node, ignoresCase)];
  }
}

/** Each part of a sequence must match, so any of them would do. The one whose shortest word is longest says most. */
function wordsOfSequence(elements: AST.Element[], ignoresCase: boolean): string[] {
  let run = '';
  const parts = elements.map((element) => {
    const letter = letterOf(element, ignoresCase);
    run = letter && run + letter;
    return run ? [run] : wordsOf(element, ignoresCase);
  });
  const strength = (words: string[]): number => Math.min(...words.map(({ length }) => length));
  return parts.reduce((best, part) => (strength(part) > strength(best) ? part : best), ANY_TEXT);
}

/** Empty for anything but one certain character. */
function letterOf(node: AST.Node, ignoresCase: boolean): string {
  if (node.type !== 'Character' || (ignoresCase && node.value > 0x7f)) return '';
  const letter = String.fromCodePoint(node.value);
  return ignoresCase ? letter.toLowerCase() : letter;
}
