export const captureSettings = {};
