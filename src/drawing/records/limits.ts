import { getHeapStatistics } from "node:v8";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

export const MAX_DRAWING_BYTES = 1500 * 1024 * 1024;
export const MAX_RECORDS = 10_000_000;

const CALLS_PER_MEMORY_CHECK = 2048;
/** The heap that records cannot use. Node's limit counts V8's young generation: 48 MB up to Node 22, and 192 MB after. */
const RESERVED_BYTES = (Number.parseInt(process.versions.node, 10) > 22 ? 208 : 64) * 2 ** 20;
const USABLE_SHARE = 0.75;
let calls = 0;

/** Throws a clear error when memory is nearly full, before Node aborts. It is called for each record read or written. */
export function requireMemory(): void {
  if (++calls % CALLS_PER_MEMORY_CHECK !== 0) return;
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < (limit - RESERVED_BYTES) * USABLE_SHARE) return;
  const megabytes = Math.round(limit / 2 ** 20);
  throw new CadproofError("limit", ...messages().drawing.outOfMemory(megabytes, 2 * megabytes));
}
