import * as z from 'zod/mini';

/** True or absent, which keeps a stored window small. */
export const flag = z.optional(z.literal(true));
