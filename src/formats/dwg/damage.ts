import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

/** The sections of one file may inflate to this many bytes in all. */
export const MAX_INFLATED_BYTES = 1024 * 2 ** 20;
/** The most that a file may grow when decompressed: a ratio (real files stay under 20), and a bit more for small ones. */
const MAX_INFLATION = { ratio: 50, allowance: 16 * 2 ** 20 };

/** The error for a damaged DWG container. Its message is a clause, which the storage layer puts after the file's name. */
export class Damage extends Error {}

/** Turns an error's message into a clause that can end another sentence. */
export const clauseOf = ({ message }: Error): string =>
  message.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase()).replace(/[.。]$/, "");

/** Refuses a file whose sections declare more data than it may hold, before any of it is inflated. */
export function requireInflatable(inflatedSize: number, fileSize: number): void {
  if (inflatedSize > fileSize * MAX_INFLATION.ratio + MAX_INFLATION.allowance) {
    throw new Damage(messages().dwg.impossibleSize(inflatedSize));
  }
  if (inflatedSize > MAX_INFLATED_BYTES) {
    throw new CadproofError("limit", ...messages().dwg.inflatesTooFar(inflatedSize, MAX_INFLATED_BYTES));
  }
}

/** Returns a part of a buffer, and throws unless that part lies wholly inside it. */
export function requireRange(bytes: Buffer, start: number, size: number): Buffer {
  if (!(start >= 0 && size >= 0 && start + size <= bytes.length)) throw new Damage(messages().dwg.cutOff);
  return bytes.subarray(start, start + size);
}
