type Replacement = Parameters<RegExp[typeof Symbol.replace]>[1];

/**
 * Stands in for a RegExp, and makes it only once a text has the words that a match needs. V8's code cache cannot hold
 * a compiled pattern, and compiling the detector's hundreds took a fresh process longer than all its other work.
 * The hook's build turns each of the detector's top-level patterns into one of these, and works out the words.
 */
export class LazyPattern {
  #made: RegExp | undefined;

  /** A text that matches holds one of the words. With the `i` flag they are in lower case. */
  constructor(
    readonly source: string,
    readonly flags: string,
    readonly words: readonly string[],
  ) {}

  get lastIndex(): number {
    return this.#made?.lastIndex ?? 0;
  }

  set lastIndex(index: number) {
    this.#make().lastIndex = index;
  }

  hasWords(text: string): boolean {
    const comparable = this.flags.includes('i') ? text.toLowerCase() : text;
    return this.words.some((word) => comparable.includes(word));
  }

  test(text: string): boolean {
    return this.#madeFor(text)?.test(text) ?? false;
  }

  exec(text: string): RegExpExecArray | null {
    return this.#madeFor(text)?.exec(text) ?? null;
  }

  [Symbol.match](text: string): RegExpMatchArray | null {
    return this.#madeFor(text)?.[Symbol.match](text) ?? null;
  }

  [Symbol.matchAll](text: string): IterableIterator<RegExpMatchArray> {
    return this.#madeFor(text)?.[Symbol.matchAll](text) ?? [].values();
  }

  [Symbol.replace](text: string, replacement: Replacement): string {
    return this.#madeFor(text)?.[Symbol.replace](text, replacement) ?? text;
  }

  [Symbol.search](text: string): number {
    return this.#madeFor(text)?.[Symbol.search](text) ?? -1;
  }

  [Symbol.split](text: string, limit?: number): string[] {
    return this.#madeFor(text)?.[Symbol.split](text, limit) ?? [text].slice(0, limit);
  }

  #madeFor(text: string): RegExp | undefined {
    return this.#made ?? (this.hasWords(text) ? this.#make() : undefined);
  }

  #make(): RegExp {
    this.#made ??= new RegExp(this.source, this.flags);
    return this.#made;
  }
}

/** False only when the pattern matches no part of the text, nor any of its lines. */
export function mayMatch(pattern: RegExp, text: string): boolean {
  return !(pattern instanceof LazyPattern) || pattern.hasWords(text);
}

/** A pattern that is put together at run time, and matches only a text that `part` matches. It has `part`'s flags. */
export function patternAround(part: RegExp, source: string): RegExp {
  if (!(part instanceof LazyPattern)) return new RegExp(source, part.flags);
  return new LazyPattern(source, part.flags, part.words) as unknown as RegExp;
}
