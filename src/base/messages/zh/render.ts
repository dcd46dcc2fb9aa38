import type { render as english } from "../en/render.ts";

export const render: typeof english = {
  strays: (handles) => `远离其他图形的对象，未纳入图幅（${handles}）`,
};
