import type { agent as english } from "../en/agent.ts";

export const agent: typeof english = {};
