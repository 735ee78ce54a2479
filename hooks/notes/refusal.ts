export const REFUSED_RETRY = {
  observed: 'refused an unchanged retry of a call that keeps failing',
  text:
    'Refused: this call has already failed the same way more than once, and nothing has changed since. ' +
    'Do not retry it unchanged. Go on with a different hypothesis, or ask the user. ' +
    'Any change, or a message from the user, lifts this block.',
};
