import type { render as english } from "../en/render.ts";

export const render: typeof english = {};
