import type { http as english } from "../en/http.ts";

export const http: typeof english = {};
