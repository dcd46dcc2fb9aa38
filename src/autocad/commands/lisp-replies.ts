import { vec3 } from "../../geometry/vector.ts";
import { badValue, coordinatesOf } from "../../lisp/arguments.ts";
import { receivedText } from "../../lisp/code-page.ts";
import { Cons, Real, toArray, type Value } from "../../lisp/values.ts";
import { Ename, Pickset } from "../objects.ts";
import type { Session } from "../session.ts";
import type { Reply } from "./prompts/dialogue.ts";

/** Formats a real with its decimal point, so that a prompt for an integer refuses it. */
const realText = ({ value }: Real): string => (/^-?\d+$/.test(String(value)) ? `${value}.0` : String(value));

/** Converts a Lisp value to an answer for a command's prompt. */
export function replyOf({ drawing }: Session, value: Value): Reply {
  const source = "lisp";
  const recordsOf = (handles: readonly string[]) => handles.flatMap((handle) => drawing.record(handle) ?? []);
  if (typeof value === "string" || typeof value === "number") return { text: receivedText(String(value)), source };
  if (value instanceof Real) return { text: realText(value), source };
  if (value instanceof Ename) return { records: recordsOf([value.handle]), source };
  if (value instanceof Pickset) return { records: recordsOf(value.handles), source };
  const picked = value instanceof Cons && value.car instanceof Ename ? value.car : undefined;
  const coordinates = coordinatesOf(picked ? toArray(value)[1] : value);
  if (!coordinates) throw badValue("AutoCAD command:", value);
  return { point: vec3(coordinates), records: picked && recordsOf([picked.handle]), source };
}
