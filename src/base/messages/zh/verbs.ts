import type { verbs as english } from "../en/verbs.ts";

export const verbs: typeof english = {};
