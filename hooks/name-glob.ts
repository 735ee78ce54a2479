import micromatch from 'micromatch';

/** `reached[n]` is 1 when the glob so far can match the name's first n characters. */
type Reached = Uint8Array;
type GlobStep = (reached: Reached, name: string) => Reached;

const CLASS = /\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]\\[])*\]/.source;
const RANGE = /\{\w\.\.\w\}/.source;
/** `**` crosses folders only as a whole part of a path, or as in `**.snap`. Elsewhere it is two `*`. */
const FOLDERS = /(?<=^|[/{,])\*\*(?:\/|(?=$|[,}]))|^\*\*(?=\.)|(?<!\*)\/\*\*$/.source;
const TOKEN = new RegExp(`\\\\.|${CLASS}|${RANGE}|${FOLDERS}|.`, 'gs');

/**
 * Matches a tool's name or a path in time proportional to the name's length times the glob's. A repository writes
 * globs, and the one regular expression that micromatch makes of a whole glob can backtrack for years. So micromatch
 * reads only the character classes, and all the ways through the rest are followed at once.
 */
export function globMatcher(glob: string): (name: string) => boolean {
  const step = sequenceOf(glob.replace(/^\.\//, '').match(TOKEN) ?? []);
  return (name) => name !== '' && step(new Uint8Array(name.length + 1).fill(1, 0, 1), name)[name.length] === 1;
}

function sequenceOf(tokens: readonly string[]): GlobStep {
  const steps: GlobStep[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const choices = tokens[index] === '{' ? choicesAt(tokens, index) : [];
    if (choices.length < 2) {
      steps.push(stepOf(tokens[index] ?? ''));
      continue;
    }
    steps.push(anyOf(choices.map(sequenceOf)));
    index += choices.flat().length + choices.length;
  }
  return (start, name) => steps.reduce((reached, step) => (reached.includes(1) ? step(reached, name) : reached), start);
}

/** The tokens of each choice in `{a,b}`. None when the brace is never closed. */
function choicesAt(tokens: readonly string[], opening: number): string[][] {
  const choices: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(opening + 1)) {
    depth += Number(token === '{') - Number(token === '}');
    if (depth < 0) return choices;
    if (depth === 0 && token === ',') choices.push([]);
    else choices.at(-1)?.push(token);
  }
  return [];
}

function stepOf(token: string): GlobStep {
  if (token === '**') return repeated(() => true);
  if (token === '**/') return anyOf([sequenceOf([]), sequenceOf(['**', '/'])]);
  if (token === '/**') return anyOf([sequenceOf([]), sequenceOf(['/', '**'])]);
  if (token === '*') return repeated((character) => character !== '/');
  if (token === '?') return one((character) => character !== '/');
  if (token.length === 1 || token.startsWith('\\')) return one((character) => character === token.at(-1));
  const pattern = micromatch.makeRe(token, { dot: true, noextglob: true, nonegate: true, posix: true });
  return one((character) => pattern.test(character));
}

function one(accepts: (character: string) => boolean): GlobStep {
  return (reached, name) => reached.map((_, end) => Number(reached[end - 1] === 1 && accepts(name.charAt(end - 1))));
}

function repeated(accepts: (character: string) => boolean): GlobStep {
  return (reached, name) => {
    const next = reached.slice();
    for (let end = 1; end < next.length; end++) if (next[end - 1] && accepts(name.charAt(end - 1))) next[end] = 1;
    return next;
  };
}

function anyOf(steps: readonly GlobStep[]): GlobStep {
  return (reached, name) =>
    steps.map((step) => step(reached, name)).reduce((all, some) => all.map((is, end) => is | (some[end] ?? 0)));
}
