// Two readers of DWG that share no code with ours. Each tells what it sees, so that two files can be compared by it.
import { DwgReader } from "@node-projects/acad-ts";
import { shortHandle } from "./acad-ts-handles.ts";
import { libredwgDxf } from "./libredwg.ts";

/** A description of each object by its handle, of each header variable by its name, and of each complaint by itself. */
export type Seen = Map<string, string>;

export function seenInDxf(dxf: Buffer): Seen {
  const lines = dxf.toString("latin1").split(/\r?\n/);
  const seen: Seen = new Map();
  const layers = new Map<string, string>();
  let [key, record]: [string, string[]] = ["", []];
  for (let index = 0; index < lines.length; index += 2) {
    const [code, value = ""] = [lines[index]?.trim(), lines[index + 1]];
    if (code === "0" || code === "9") {
      if (key) seen.set(key, record.join("\n"));
      [key, record] = [code === "9" ? value : "", []];
    } else if (!key && (code === "5" || code === "105")) key = value.toUpperCase();
    else if (code === "2" && record[0] === "0=LAYER") layers.set(value, key);
    // An entity's layer is given by its handle, so that renaming the layer changes only the layer.
    record.push(`${code}=${(code === "8" && layers.get(value)) || value}`);
  }
  return seen;
}

const hex = (handle: number): string => handle.toString(16).toUpperCase();
const MAX_DEPTH = 4;

/** Values in full, and other objects by their handles. */
function describe(value: unknown, depth: number): string {
  if (typeof value !== "object" || value === null) return typeof value === "function" ? "" : String(value);
  if (depth > 0 && "handle" in value) return `#${hex(value.handle as number)}`;
  if (depth > MAX_DEPTH) return "";
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("hex");
  const members = value instanceof Map || value instanceof Set ? [...value.values()].entries() : Object.entries(value);
  // A table has an index of all that use its entries, whose order shifts with any edit.
  const shown = [...members].filter(([name]) => name !== "_referenceHandler");
  return `{${shown.map(([name, member]) => `${name}:${describe(member, depth + 1)}`).join()}}`;
}

/** The library makes up objects that a file lacks, with handles that depend on the seed. Only `handles` are asked for. */
async function acadTsSees(bytes: Buffer, handles: readonly string[]): Promise<Seen> {
  const seen: Seen = new Map();
  const reader = new DwgReader(new Uint8Array(bytes).buffer, (_, { message }) => seen.set(message, message));
  Object.assign(reader.configuration, { keepUnknownEntities: true, keepUnknownNonGraphicalObjects: true });
  const document = reader.read();
  const stored = new Set(handles.map(shortHandle).map(hex));
  for (const handle of handles) {
    const object = document.getCadObject(shortHandle(handle));
    const known = (_: string, other: string) => (stored.has(other) ? `#${other}` : "#");
    // It reads past the end of a DIMASSOC, so what it sees there depends on the object that follows.
    if (object && object.objectName !== "DIMASSOC") seen.set(handle, describe(object, 0).replace(/#(\w+)/g, known));
  }
  return seen;
}

export const JUDGES = { LibreDWG: async (bytes: Buffer) => seenInDxf(await libredwgDxf(bytes)), "acad-ts": acadTsSees };

/** What is new, gone or different. */
export function differences(before: Seen, after: Seen): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
}
