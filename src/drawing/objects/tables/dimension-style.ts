import { messages } from "../../../base/messages/messages.ts";
import { kindOfCode } from "../../../formats/group-codes.ts";
import { stringTag } from "../../../formats/tags.ts";
import type { TableName } from "../../drawing.ts";
import {
  DEFAULT_DIMENSION_VARIABLES,
  DIMENSION_CODES,
  type DimensionVariable,
  isReference,
} from "../../variables/dimension.ts";
import { SYSTEM_VARIABLES } from "../../variables/system.ts";
import { InvalidData } from "../errors.ts";
import { NOT_NEGATIVE, optional, POSITIVE, rule } from "../fields.ts";
import { slotOf } from "../layout.ts";
import { derived } from "../props.ts";
import type { Field, Prop, TypeSchema, ValueType } from "../types.ts";
import { current, tableType } from "./table-type.ts";

/** The dimension variables that a style's listing shows, each with its readable prop name. */
const EVERYDAY: Partial<Record<DimensionVariable, string>> = {
  DIMSCALE: "scale",
  DIMTXT: "textHeight",
  DIMASZ: "arrowSize",
  DIMDEC: "precision",
  DIMLFAC: "measurementScale",
  DIMTXSTY: "textStyle",
};

const RULES: Partial<Record<DimensionVariable, Pick<Field, "rule">>> = {
  DIMSCALE: NOT_NEGATIVE,
  DIMTXT: POSITIVE,
  DIMASZ: NOT_NEGATIVE,
};

/** Returns the rule for a dimension style's field, which accepts the same values as the system variable of that name. */
function rangeOf(variable: string): Pick<Field, "rule"> | undefined {
  const spec = SYSTEM_VARIABLES.get(variable);
  return spec?.type === "integer" && spec.accepts
    ? rule(() => messages().drawing.takenBy(variable), spec.accepts)
    : undefined;
}

/** DIMTFILLCLR has no property, because its group code, 70, also holds the entry's flags. */
const VARIABLES = (Object.entries(DIMENSION_CODES) as [DimensionVariable, number][]).filter(([, code]) => code !== 70);

function typeOf(variable: string, code: number): ValueType {
  if (isReference(variable) || kindOfCode(code) === "string") return "name";
  if (variable.startsWith("DIMCLR")) return "color";
  return kindOfCode(code) === "real" ? "number" : "integer";
}

function variableProp(variable: DimensionVariable, code: number): Prop {
  const table: TableName = variable === "DIMTXSTY" ? "STYLE" : variable.includes("BLK") ? "BLOCK_RECORD" : "LTYPE";
  return derived(
    typeOf(variable, code),
    ({ drawing, tags }) => {
      const stored = tags.find((tag) => tag[0] === code)?.[1] as string | number | undefined;
      if (isReference(variable)) return drawing.record(stringTag(tags, code, "0"))?.name ?? "";
      return stored ?? DEFAULT_DIMENSION_VARIABLES[variable];
    },
    {
      codes: [code],
      kind: kindOfCode(code) === "real" ? "size" : "other",
      derived: false,
      aliases: variable in EVERYDAY ? [EVERYDAY[variable]!] : [],
      quiet: !(variable in EVERYDAY),
      set(draft, value: string | number) {
        if (!isReference(variable)) return draft.put(code, value);
        if (value === "") return draft.drop(code);
        const entry = draft.drawing.tableEntry(table, String(value));
        if (!entry) throw new InvalidData(...messages().drawing.noEntry(table, String(value)));
        draft.put(code, entry.handle);
      },
    },
  );
}

const FIELDS = [
  ...VARIABLES.map(([variable, code]) =>
    optional(
      code,
      isReference(variable) ? undefined : DEFAULT_DIMENSION_VARIABLES[variable],
      RULES[variable] ?? rangeOf(variable),
    ),
  ),
  ...[5, 6, 7, 50, 270, 287, 294, 295].map((code) => optional(code)),
].sort((a, b) => a.code - b.code);

const DIMSTYLE: TypeSchema = tableType(
  "DIMSTYLE",
  Object.fromEntries(FIELDS.map((field) => [`group${field.code}`, field])),
  {
    // Before the 2000 format, arrowheads are named in these groups.
    names: { 5: "BLOCK_RECORD", 6: "BLOCK_RECORD", 7: "BLOCK_RECORD" },
    props: {
      ...Object.fromEntries(
        VARIABLES.map(([variable, code]) => [variable.toLowerCase(), variableProp(variable, code)]),
      ),
      current: current("DIMSTYLE"),
    },
    // A new style starts as a copy of the current one.
    seed(drawing) {
      const template = drawing.tableEntry("DIMSTYLE", drawing.variables.string("DIMSTYLE"))?.tags ?? [];
      return [[70, 0], ...template.filter(([code]) => code !== 2 && code !== 70 && slotOf(DIMSTYLE, code))];
    },
  },
);
