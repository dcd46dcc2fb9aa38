import type { tui as english } from "../en/tui.ts";

export const tui: typeof english = {};
