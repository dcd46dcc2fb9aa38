import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { makeFolder, writeAtomically } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";

const STORE_VERSION = 1;
const PRIVATE = 0o600;

/** Makes an id that sorts by time and is safe as a file name. */
export function newId(): string {
  return `${new Date().toISOString().replace(/\D/g, "").slice(2)}-${randomBytes(3).toString("hex")}`;
}

export const digest = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Parses stored JSON. Returns undefined for text that a crash or a full disk cut short. */
function parseStored<Value>(text: string, path: string): Value | undefined {
  let stored: Value & { version?: number };
  try {
    stored = JSON.parse(text);
  } catch {
    return undefined;
  }
  if ((stored.version ?? 0) > STORE_VERSION) {
    throw new CadproofError("newer-format", ...messages().agent.errors.newerFormat(path));
  }
  return stored;
}

export function readStored<Value>(path: string): Value | undefined {
  return existsSync(path) ? parseStored(readFileSync(path, "utf8"), path) : undefined;
}

export function writeStored(path: string, value: object): void {
  writeAtomically(path, JSON.stringify({ version: STORE_VERSION, ...value }), PRIVATE);
}

export function readEntries<Entry>(path: string): Entry[] {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return lines.flatMap((line) => parseStored<Entry>(line, path) ?? []);
}

/** Appends one JSON line. The line break comes first, so that a half-written line cannot corrupt the next entry. */
export function appendEntry(path: string, entry: object): void {
  makeFolder(dirname(path));
  appendFileSync(path, `\n${JSON.stringify({ version: STORE_VERSION, ...entry })}`, { mode: PRIVATE });
}
