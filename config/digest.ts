import * as z from 'zod/mini';

declare const keyed: unique symbol;

/** A keyed hash of some text. The brand keeps raw text out of stored state: putting it there does not compile. */
export type Digest = string & { readonly [keyed]: true };

export type Digester = (text: string) => Digest;

export const digestSchema = z.string() as unknown as z.ZodMiniType<Digest, string>;
