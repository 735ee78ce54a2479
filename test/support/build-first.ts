import { build } from '../../scripts/bundle.ts';

export const setup = build;
