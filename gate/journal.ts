import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** It exists only while a change list is being applied, or after that was cut short. */
export function journalFile(home: string): string {
  return join(home, 'gate', 'journal.json');
}

export function hasJournal(home: string): boolean {
  return existsSync(journalFile(home));
}
