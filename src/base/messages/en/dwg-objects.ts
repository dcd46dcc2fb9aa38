export const dwgObjects = {
  endedEarly: "The data ends too early.",
  impossibleValue: (value: number | string) => `The data holds an impossible value (${value}).`,
};
