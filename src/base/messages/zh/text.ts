import type { text as english } from "../en/text.ts";

export const text: typeof english = {};
