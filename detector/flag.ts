import * as z from '../config/quick-zod.ts';

/** True or absent, which keeps a stored window small. */
export const flag = z.optional(z.literal(true));
