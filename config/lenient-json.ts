import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { UserError } from './errors.ts';

/** JSON as people write it, with comments and trailing commas. A fault is reported with its line. */
export function parseLenientJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split('\n').length;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UserError(`${file}: line ${line} is not valid JSON (${cause})`);
}
