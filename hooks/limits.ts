/** A larger payload is skipped on both transports. */
export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;

export class PayloadTooLargeError extends Error {
  override name = 'PayloadTooLargeError';
}
