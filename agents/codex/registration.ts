import type { Registration } from '../registration.ts';
import { codexFolder } from './folder.ts';

export const registration: Registration = { configFolder: codexFolder };
