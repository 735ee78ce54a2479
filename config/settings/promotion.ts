export const promotionSettings = {};
