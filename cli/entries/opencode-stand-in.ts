import { readFileSync } from 'node:fs';
import { playOpenCode } from '../../agents/index.ts';
import { errorMessage } from '../../config/index.ts';

playOpenCode(String(process.argv[2]), JSON.parse(readFileSync(0, 'utf8'))).then(console.log, (error) =>
  console.error(`Error: ${errorMessage(error)}`),
);
