import type { ErrorInfo } from "../../base/errors.ts";

/** A verb's reply. `ok` is true unless it says otherwise. */
export type Reply = Record<string, unknown> & { ok?: boolean; error?: ErrorInfo };
