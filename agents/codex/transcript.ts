import { join } from 'node:path';
import type { TranscriptFormat } from '../transcript.ts';
import { codexFolder } from './folder.ts';

export const transcripts: TranscriptFormat = { folders: (host) => [join(codexFolder(host), 'sessions')] };
