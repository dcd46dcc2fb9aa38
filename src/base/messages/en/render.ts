export const render = {
  strays: (handles: string) => `entities far from all the others, left out of the frame (${handles})`,
};
