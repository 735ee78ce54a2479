export const recallSettings = {};
