import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import * as z from 'zod/mini';
import { OFFER_SESSIONS, preferExportsFrom, READ_SESSION } from '../../agents/index.ts';

const answerSchema = z.object({ text: z.optional(z.string()) });

/** OpenCode's plugin offers to read sessions for the service, which spares it starting a second OpenCode. */
export function acceptClientSessions(server: Server): void {
  server.fallbackNotificationHandler = async ({ method }) => {
    if (method !== OFFER_SESSIONS) return;
    preferExportsFrom(async (session, timeout) => {
      const answer = server.request({ method: READ_SESSION, params: { session } }, answerSchema, { timeout });
      return (await answer.catch(() => undefined))?.text;
    });
  };
}
