/** Installed hook entries name both of these, so they can never change. */
export const SERVICE_NAME = 'unloop';
/** Takes `agent` and the payload's fields as its arguments. It is not listed, so the model never sees it. */
export const HOOK_TOOL = 'hook';
