import type { lisp as english } from "../en/lisp.ts";

export const lisp: typeof english = {};
