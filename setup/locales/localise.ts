import { isScalar, parseDocument } from 'yaml';
import { UserError } from '../../config/index.ts';
import { unicodeEscape } from '../../text/index.ts';
import { splice } from '../edit/lines.ts';
import { LANGUAGES, type Locale, PHRASES } from './phrases.ts';

/** The skill format's limit. An agent may refuse a skill that goes over it. */
const MAX_DESCRIPTION = 1024;

/**
 * Adds trigger phrases to a skill's description. They are written as YAML escapes, which an agent decodes, so that
 * the file stays ASCII and no editor or code page can garble it.
 */
export function localise(skill: string, locales: readonly Locale[]): string {
  if (locales.length === 0) return skill;
  const front = parseDocument(skill.slice(0, Math.max(0, skill.indexOf('\n---'))));
  const name = String(front.get('name'));
  const node = front.get('description', true);
  if (!isScalar(node) || !node.range) throw new UserError(`The skill ${name} has no description to add phrases to.`);
  const triggers = locales.map((locale) => triggersOf(name, locale));
  const description = [String(node.value).trim(), ...triggers].join(' ');
  if (description.length > MAX_DESCRIPTION) {
    throw new UserError(`The description of ${name} would be over ${MAX_DESCRIPTION} characters; name fewer locales.`);
  }
  const [start, end] = node.range;
  return splice(skill, start, start + skill.slice(start, end).trimEnd().length, asciiString(description));
}

function triggersOf(skill: string, locale: Locale): string {
  const phrases = PHRASES[skill]?.[locale];
  return phrases
    ? `In ${LANGUAGES[locale]}: ${phrases.join('; ')}.`
    : `Also when the user asks in ${LANGUAGES[locale]}.`;
}

function asciiString(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);
}
