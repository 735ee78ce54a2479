/** A fault that the user can mend. The CLI prints its message with no stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

/** Wrong arguments, as opposed to a failure: exit code 2. */
export class UsageError extends UserError {
  override name = 'UsageError';
}

/** The `code` of a Node system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
