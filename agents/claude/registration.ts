import type { Registration } from '../registration.ts';
import { claudeFolder } from './folder.ts';

export const registration: Registration = { configFolder: claudeFolder };
