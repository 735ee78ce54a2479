export const curationSettings = {};
