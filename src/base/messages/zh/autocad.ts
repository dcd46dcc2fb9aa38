import type { autocad as english } from "../en/autocad.ts";

export const autocad: typeof english = {};
