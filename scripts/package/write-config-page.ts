import { readFileSync, writeFileSync } from 'node:fs';
import { withReference } from './config-reference.ts';

const page = new URL('../../docs/config.md', import.meta.url);
writeFileSync(page, withReference(readFileSync(page, 'utf8')));
