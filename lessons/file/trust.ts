import { join } from 'node:path';
import * as z from 'zod/mini';
import { projectFolder } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { Place } from './homes.ts';
import { contentHash } from './lesson.ts';

const MAX_HASHES = 4000;

const schema = z.object({
  /** Hashes of the texts that the user has accepted. Earlier versions stay, for other branches and worktrees. */
  accepted: z.array(z.string()),
  /** Hashes of the waiting texts that the user has been told about. */
  announced: z.array(z.string()),
});
type Trust = z.infer<typeof schema>;

const format: Format<Trust> = { version: 1, schema, empty: () => ({ accepted: [], announced: [] }), durable: true };

export function trustFile(place: Place): string {
  return join(projectFolder(place.home, { id: place.project.ownId }), 'trust.json');
}

function openTrust(place: Place): Document<Trust> {
  return openDocument(format, trustFile(place));
}

export function trustedHashes(place: Place): Set<string> {
  return new Set(openTrust(place).read().accepted);
}

/** Accepts the decoded texts of team lessons, which the user must have been shown. */
export function trustLessons(place: Place, texts: readonly string[]): void {
  openTrust(place).update((trust) => {
    trust.accepted = withNewest(trust.accepted, texts.map(contentHash));
  });
}

/** True once for each waiting text: when the user has yet to hear of it. */
export function claimAnnouncement(place: Place, hashes: readonly string[]): boolean {
  const isNews = (trust: Trust): boolean => {
    const announced = new Set(trust.announced);
    return hashes.some((hash) => !announced.has(hash));
  };
  if (hashes.length === 0 || !isNews(openTrust(place).read())) return false;
  return openTrust(place).update((trust) => {
    const isFirst = isNews(trust);
    trust.announced = withNewest(trust.announced, hashes);
    return isFirst;
  });
}

function withNewest(kept: readonly string[], added: readonly string[]): string[] {
  const newest = new Set(added);
  return [...kept.filter((hash) => !newest.has(hash)), ...newest].slice(-MAX_HASHES);
}
