export const reviewerSettings = {};
