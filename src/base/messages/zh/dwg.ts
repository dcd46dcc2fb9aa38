import type { dwg as english } from "../en/dwg.ts";

export const dwg: typeof english = {};
