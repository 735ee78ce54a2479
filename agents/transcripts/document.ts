import { parse } from 'jsonc-parser';
import { readTextFile } from '../../config/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { MAX_DOCUMENT_BYTES } from '../transcript.ts';

/** A transcript that is one JSON object. Of one that is cut or garbled, `value` has what could be made out. */
export interface Document {
  value: JsonObject;
  isBroken: boolean;
}

export function readDocument(file: string): Document {
  return parseDocument(readTextFile(file, MAX_DOCUMENT_BYTES) ?? '');
}

export function parseDocument(text: string): Document {
  const whole = tryParseJson(text);
  const value = whole ?? salvaged(text);
  return { value: isJsonObject(value) ? value : {}, isBroken: whole === undefined };
}

/** The agents indent by two, so the text is kept to the end of its last whole message. Half a result would mislead. */
function salvaged(text: string): unknown {
  const end = text.lastIndexOf('\n    }');
  try {
    return parse(end < 0 ? text : text.slice(0, end));
  } catch {
    // Nested too deeply for the stack.
    return undefined;
  }
}
