import type { base as english } from "../en/base.ts";

export const base: typeof english = {};
