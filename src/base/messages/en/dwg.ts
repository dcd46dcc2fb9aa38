export const dwg = {};
