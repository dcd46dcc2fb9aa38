export const autocad = {};
