import { entryOf } from "../../../base/lists.ts";
import type { TagValue } from "../../../formats/tags.ts";
import { DrawingRecord } from "../../records/record.ts";
import { currentLayout } from "../../structure/layouts.ts";
import { HEADER_VARIABLES } from "../../variables/header.ts";
import { SYSTEM_VARIABLES } from "../../variables/system.ts";
import { objectSchema } from "../common.ts";
import { derived } from "../props.ts";
import { register } from "../registry.ts";
import type { PropValue, Subject } from "../types.ts";

/** The variables that change together when the user switches layout tab. A diff counts them as one change. */
const TAB_VARIABLES = ["CTAB", "TILEMODE"];

export const initialValue = (variable: string): TagValue | undefined =>
  HEADER_VARIABLES.get(variable)?.initial ?? SYSTEM_VARIABLES.get(variable)?.initial;

function variableValue({ drawing, record: { name: variable } }: Subject): PropValue {
  if (variable === "CTAB") return currentLayout(drawing).name;
  return drawing.variables.get(variable) ?? initialValue(variable) ?? null;
}

register({
  ...objectSchema({ dxf: "SYSVAR", objectName: "" }),
  props: {
    name: derived("name", ({ record }) => record.name, {
      search: ({ record }) => (TAB_VARIABLES.includes(record.name) ? TAB_VARIABLES : [record.name]),
    }),
    value: derived("name", variableValue, { derived: false }),
  },
});

const sysvars = new Map<string, DrawingRecord>();

/** Makes a stand-in record for a system variable, so that selectors and diffs can treat it like any other record. */
export function sysvarRecord(variable: string): DrawingRecord {
  const key = variable.toUpperCase();
  return entryOf(sysvars, key, () => {
    const record = new DrawingRecord(`$${key}`, "SYSVAR", [[2, key]]);
    record.state = "live";
    return record;
  });
}
