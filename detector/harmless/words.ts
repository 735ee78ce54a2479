export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The words of a name, flag or variable: `-DskipTests` has `skip` and `tests`. */
export function wordsIn(name: string): string[] {
  const spaced = name.replace(/^-[DP](?=\w{2})/, '').replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

export function isFlag(word: string): boolean {
  return /^-./.test(word);
}

export function looksLikePath(word: string): boolean {
  return !/\s/.test(word) && /[/\\]|^\.|\.[a-z]{1,5}(?:$|:)/.test(word);
}
