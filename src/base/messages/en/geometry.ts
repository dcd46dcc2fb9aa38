export const geometry = {};
