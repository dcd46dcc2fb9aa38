import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { ensureArrowBlock } from "../../drawing/dimensions/arrows.ts";
import { restoreDimensionStyle } from "../../drawing/dimensions/overrides.ts";
import type { Drawing, TableName } from "../../drawing/drawing.ts";
import { coerce, InvalidData, setProps } from "../../drawing/objects/index.ts";
import { checkedValue } from "../../drawing/objects/layout.ts";
import { ARROW_VARIABLES, NAMING_VARIABLES } from "../../drawing/objects/names.ts";
import { dictionaryEntry, ensureDictionary } from "../../drawing/structure/dictionaries.ts";
import { activateLayout, layoutNamed } from "../../drawing/structure/layouts.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import type { TagValue } from "../../formats/tags.ts";
import { releaseOf } from "../../formats/versions.ts";
import type { Vec3 } from "../../geometry/vector.ts";

const MADE_CURRENT = ["CLAYER", "TEXTSTYLE"];

function storedValue(name: string, code: number, input: unknown): TagValue {
  const kind = kindOfCode(code);
  if (name === "CECOLOR") return coerce(name, { type: "integer" }, coerce(name, { type: "color" }, input)) as number;
  if (kind === "string") return coerce(name, { type: "string" }, input) as string;
  if (kind !== "point") return coerce(name, { type: kind === "real" ? "number" : "integer" }, input) as number;
  const point = coerce(name, { type: "point" }, input) as Vec3;
  return (HEADER_VARIABLES.get(name)?.initial as Vec3 | undefined)?.length === 3 ? point : [point[0], point[1]];
}

/** Sets a system variable. Only those that the file stores can be set, since any other would be gone by the next call. */
export function setVariable(drawing: Drawing, name: string, input: unknown): void {
  if (name === "CTAB") {
    const layout = layoutNamed(drawing, String(input));
    if (!layout) throw new InvalidData(...messages().verbs.noLayout(input));
    activateLayout(drawing, layout);
    return;
  }
  const spec = SYSTEM_VARIABLES.get(name);
  const header = HEADER_VARIABLES.get(name);
  if ((spec ? spec.readOnly : !header) && name !== "DIMSTYLE") throw new InvalidData(messages().verbs.isReadOnly(name));
  const code = drawing.variables.headerCode(name);
  if (code === undefined || (header && header.since > drawing.version)) {
    const where =
      code === undefined ? messages().verbs.storedByCad : messages().verbs.storedInNo(releaseOf(drawing.version));
    throw new CadproofError("not-stored", ...messages().verbs.notStored(name, where));
  }
  const table = Object.keys(NAMING_VARIABLES).find((key) => NAMING_VARIABLES[key]!.includes(name));
  const given = storedValue(name, code, input);
  if (typeof given === "number" && spec?.accepts?.(given) === false)
    throw new InvalidData(messages().verbs.cannotBe(name, given));
  if (ARROW_VARIABLES.includes(name)) ensureArrowBlock(drawing, String(given));
  if (name === "CMLSTYLE" && !dictionaryEntry(drawing, ensureDictionary(drawing, "ACAD_MLINESTYLE"), String(given)))
    throw new InvalidData(messages().verbs.noMultilineStyle(given));
  const field = table && given ? { code, presence: "required" as const, refers: table } : undefined;
  const value = checkedValue(drawing, field, [code, given], () => name);
  const entry = table ? drawing.tableEntry(table as TableName, String(value)) : undefined;
  if (entry && name === "DIMSTYLE") restoreDimensionStyle(drawing, entry);
  else if (entry && MADE_CURRENT.includes(name)) setProps(drawing, entry, { current: true });
  else drawing.variables.set(name, name.endsWith("LIMMIN") || name.endsWith("LIMMAX") ? given : value);
}
