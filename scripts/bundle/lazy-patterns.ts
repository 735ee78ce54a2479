import { resolve } from 'node:path';
import type { Plugin } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';
import { Visitor } from 'rolldown/utils';
import { requiredWords } from './required-words.ts';

const DETECTOR = `${resolve(import.meta.dirname, '../../detector').replaceAll('\\', '/')}/`;

interface Literal {
  start: number;
  end: number;
  source: string;
  flags: string;
}

/**
 * Turns the detector's top-level patterns into `LazyPattern`s, for the hook's bundle and the tests. A process that
 * lives on is quicker with plain ones.
 */
export const lazyPatterns = {
  name: 'lazy-patterns',
  transform(code: string, file: string) {
    const literals = file.replaceAll('\\', '/').startsWith(DETECTOR) ? topLevelPatterns(code) : [];
    if (literals.length === 0) return undefined;
    const replaced = literals.reduceRight((text, { start, end, source, flags }) => {
      const parts = [source, flags, requiredWords(source, flags)].map((part) => JSON.stringify(part));
      return `${text.slice(0, start)}/* @__PURE__ */ new LazyPattern$(${parts.join(', ')})${text.slice(end)}`;
    }, code);
    const from = JSON.stringify(`${DETECTOR}lazy-pattern.ts`);
    // No line moves, so the source maps of the other steps still hold.
    return { code: `import { LazyPattern as LazyPattern$ } from ${from};${replaced}`, map: null };
  },
} satisfies Plugin;

/** A pattern inside a function is left as it is: it costs nothing until its line runs. */
export function topLevelPatterns(code: string): Literal[] {
  const literals: Literal[] = [];
  let depth = 0;
  const enter = (): void => void depth++;
  const leave = (): void => void depth--;
  new Visitor({
    FunctionDeclaration: enter,
    'FunctionDeclaration:exit': leave,
    FunctionExpression: enter,
    'FunctionExpression:exit': leave,
    ArrowFunctionExpression: enter,
    'ArrowFunctionExpression:exit': leave,
    Literal(node) {
      if (depth > 0 || !('regex' in node)) return;
      literals.push({ start: node.start, end: node.end, source: node.regex.pattern, flags: node.regex.flags });
    },
  }).visit(parseAst(code, { lang: 'ts' }));
  return literals;
}
