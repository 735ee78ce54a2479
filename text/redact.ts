import { plainText } from './plain-text.ts';
import { findAssignedSecrets } from './secrets/assignments.ts';
import { findCommandSecrets } from './secrets/commands.ts';
import { findGeneratedSecrets } from './secrets/generated.ts';
import type { Secret } from './secrets/secret.ts';
import { findShapedSecrets } from './secrets/shapes.ts';

export const REDACTED = '[redacted]';
const COLOUR = /\p{Cc}\[[\d;]{0,40}[mK]/gu;
const FINDERS = [findShapedSecrets, findAssignedSecrets, findCommandSecrets, findGeneratedSecrets];

/** In order, and without overlaps. Linear in the length of the text. */
export function findSecrets(text: string): Secret[] {
  const merged: Secret[] = [];
  for (const secret of FINDERS.flatMap((find) => find(text)).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** Redact before shortening: half a secret is no longer recognised as one. */
export function redact(text: string): string {
  // A colour code inside a secret, or between it and its name, would hide it.
  const plain = text.includes('\u001b') ? text.replace(COLOUR, '') : text;
  let kept = '';
  let position = 0;
  for (const { start, end } of findSecrets(plain)) {
    kept += plain.slice(position, start) + REDACTED;
    position = end;
  }
  return kept === '' ? text : kept + plain.slice(position);
}

/** Fit to show or send. Hidden characters go first, since one inside a secret would keep it from being recognised. */
export function safeText(text: string): string {
  return redact(plainText(text));
}
