import type { geometry as english } from "../en/geometry.ts";

export const geometry: typeof english = {};
