import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { propKey } from "../../drawing/objects/access.ts";
import { InvalidData, isValidName, type PropInputs } from "../../drawing/objects/index.ts";
import { loadStandardLinetype } from "../../drawing/structure/linetypes.ts";

export function requireName(name: string): string {
  if (isValidName(name)) return name;
  throw new InvalidData(...messages().verbs.invalidName(name, messages().drawing.expected.name));
}

/** Loads a standard linetype, such as DASHED, if the props name one that the drawing lacks. */
export function loadNamedLinetype(drawing: Drawing, props: PropInputs): void {
  const [, name] = Object.entries(props).find(([key]) => propKey(key) === "linetype") ?? [];
  if (typeof name === "string" && !drawing.tableEntry("LTYPE", name)) loadStandardLinetype(drawing, name);
}
