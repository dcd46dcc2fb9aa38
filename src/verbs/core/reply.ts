import type { ErrorInfo } from "../../base/errors.ts";

/** What a verb answers. `ok` is true unless it says otherwise. */
export type Reply = Record<string, unknown> & { ok?: boolean; error?: ErrorInfo };
