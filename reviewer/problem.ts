import { UserError } from '../config/index.ts';

/** Why a model gave no answer. The message is stored and shown, so it never quotes a packet or a reply. */
export class BackendError extends UserError {
  override name = 'BackendError';

  constructor(
    message: string,
    readonly remedy?: string,
  ) {
    super(message);
  }
}
