import { join } from 'node:path';
import { unlessUnreadable } from '../../config/index.ts';
import {
  contentHash,
  isBroadPhrase,
  type Lesson,
  lessonFileNames,
  lessonFolder,
  outlineOf,
  type Place,
  trustedHashes,
} from '../file/index.ts';
import { tryRead, wantedWords, wordsInCommon } from './indexing.ts';
import { type FailedCall, matchLessons } from './match.ts';

// These are a stranger's files, so each part of the work is bounded.
const READING_MS = 300;
const MAX_FRONT_MATTER = 2000;
const MAX_PARSED = 10;

/** Its words are for the user alone, and never for a model. */
export interface UntrustedLesson extends Lesson {
  hash: string;
}

/** The team lessons that await trust and match one of the failures. One that would match nearly any is left out. */
export async function matchUntrusted(place: Place, failures: readonly FailedCall[]): Promise<UntrustedLesson[]> {
  const likely = likelyFiles(place, failures);
  if (likely.length === 0) return [];
  const { readLesson } = await import('../file/lazy.ts');
  return likely.flatMap(({ file, text, hash }) => {
    const { lesson } = readLesson(text, file);
    if (!lesson || lesson.when === 'always') return [];
    const { commands, errors } = lesson.when;
    const isBroad =
      errors.some(isBroadPhrase) && (commands.length === 0 || commands.some((glob) => !/\w\w/.test(glob)));
    return !isBroad && failures.some((one) => matchLessons([lesson], one).length > 0) ? { ...lesson, hash } : [];
  });
}

function likelyFiles(place: Place, failures: readonly FailedCall[]): { file: string; text: string; hash: string }[] {
  const trusted = trustedHashes(place);
  const wanted = wantedWords(failures);
  const end = Date.now() + READING_MS;
  return (unlessUnreadable(() => lessonFileNames(place, 'team')) ?? [])
    .flatMap((name, index) => {
      const file = join(lessonFolder(place, 'team'), name);
      const text = index < MAX_PARSED || Date.now() < end ? tryRead(file, 'team') : undefined;
      if (text === undefined) return [];
      const hash = contentHash(text);
      const yaml = trusted.has(hash) ? undefined : outlineOf(text).frontMatter?.yaml;
      const relevance = yaml && yaml.length <= MAX_FRONT_MATTER ? wordsInCommon(`${yaml}\n---`, wanted) : 0;
      return relevance > 0 ? { file, text, hash, relevance } : [];
    })
    .sort((a, b) => b.relevance - a.relevance)
    .slice(0, MAX_PARSED);
}
