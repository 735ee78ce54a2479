/** Installed hook entries name both of these, so they can never change. */
export const SERVICE_NAME = 'unloop';
/** Takes `agent` and the payload's fields as its arguments. It is not listed, so the model never sees it. */
export const HOOK_TOOL = 'hook';
/** A client that can read its agent's sessions sends the service this notification, and is then sent this request. */
export const OFFER_SESSIONS = 'notifications/unloop/sessions';
export const READ_SESSION = 'unloop/session';
