import type { web as english } from "../en/web.ts";

export const web: typeof english = {};
