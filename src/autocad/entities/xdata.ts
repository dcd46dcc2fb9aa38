import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { InvalidData } from "../../drawing/objects/index.ts";
import { MAX_XDATA_STRING, sameTags, type Tag, type Tags, withXdata, xdataIndex } from "../../formats/tags.ts";
import { sum } from "../../geometry/numeric.ts";
import { vec3 } from "../../geometry/vector.ts";
import { type ApplicationData, applicationsIn } from "./groups.ts";

export const MAX_XDATA_BYTES = 16383;
const XDATA_CODES = [1000, 1002, 1003, 1004, 1005, 1010, 1011, 1012, 1013, 1040, 1041, 1042, 1070, 1071];

function bytesOf([code, value]: Tag): number {
  if (code === 1000) return 3 + 2 * String(value).length;
  if (code === 1004) return 2 + (String(value).length >> 1);
  if (typeof value === "object") return 25;
  return { 1002: 2, 1003: 3, 1070: 3, 1071: 5 }[code] ?? 9;
}

/** Returns the size of extended data in bytes. An application counts once, and not at all if it has no data. */
export function xdataSize(applications: readonly ApplicationData[]): number {
  const byName = new Map(applications.map(({ application, data }) => [application.toUpperCase(), data]));
  return sum([...byName.values()].map((data) => (data.length ? 3 + sum(data.map(bytesOf)) : 0)));
}

/** Whether the drawing has the applications and layers that the data names. */
export function namesExist(drawing: Drawing, { application, data }: ApplicationData): boolean {
  const layers = data.filter(([code]) => code === 1003);
  const isRegistered = drawing.tableEntry("APPID", application) !== undefined;
  return isRegistered && layers.every(([, layer]) => drawing.tableEntry("LAYER", String(layer)));
}

function checkedData(drawing: Drawing, { application, data }: ApplicationData, present: Tags): Tags {
  let depth = 0;
  for (const [code, value] of data) {
    if (!XDATA_CODES.includes(code)) throw new InvalidData(messages().autocad.xdataCode(code));
    if (code === 1002) depth += value === "{" ? 1 : value === "}" && depth > 0 ? -1 : Number.NaN;
    if (code === 1000 && String(value).length > MAX_XDATA_STRING) {
      throw new InvalidData(messages().autocad.xdataStringTooLong(MAX_XDATA_STRING));
    }
    if (code === 1003 && !drawing.tableEntry("LAYER", String(value)))
      throw new InvalidData(messages().autocad.noLayer(String(value)));
    const isNewHandle = code === 1005 && value !== "0" && !present.some((tag) => tag[1] === value);
    if (isNewHandle && !drawing.recordEvenIfErased(String(value)))
      throw new InvalidData(messages().autocad.noHandle(String(value)));
  }
  if (depth !== 0) throw new InvalidData(messages().autocad.xdataBraces(application));
  return data.map(([code, value]) => [
    code,
    typeof value === "object" ? vec3(value) : code === 1070 ? (+value << 16) >> 16 : value,
  ]);
}

/** Replaces the xdata of each application that is named, and keeps that of the others. Changed data is put first. */
export function withApplications(drawing: Drawing, tags: Tags, applications: readonly ApplicationData[]): Tags {
  if (applications.length === 0) return tags;
  const written = new Map<string, Tags>();
  for (const entry of applications) {
    const registered = drawing.tableEntry("APPID", entry.application);
    if (!registered) throw new InvalidData(messages().autocad.notRegistered(entry.application));
    written.set(registered.name, checkedData(drawing, entry, tags));
  }
  const changed = [...written].filter(([name, data]) => !sameTags(withXdata(tags, name, data), tags));
  const kept = changed.reduce((soFar, [name]) => withXdata(soFar, name, []), tags);
  const result = kept.toSpliced(xdataIndex(kept), 0, ...changed.flatMap(([name, data]) => withXdata([], name, data)));
  if (xdataSize(applicationsIn(result)) > MAX_XDATA_BYTES)
    throw new InvalidData(messages().autocad.xdataTooLarge(MAX_XDATA_BYTES));
  return result;
}
