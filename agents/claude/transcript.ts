import { join } from 'node:path';
import type { TranscriptFormat } from '../transcript.ts';
import { claudeFolder } from './folder.ts';

export const transcripts: TranscriptFormat = { folders: (host) => [join(claudeFolder(host), 'projects')] };
