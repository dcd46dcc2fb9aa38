import { problem } from "../problem.ts";

export const dwgObjects = {
  endedEarly: "The data ends too early.",
  impossibleValue: (value: number | string) => `The data holds an impossible value (${value}).`,
  cannotHold: (release: string, type: string, handle: string, reason: string) =>
    problem(`A ${release} DWG cannot hold the ${type} ${handle}: ${reason}.`, "Change or erase it, or save as DXF."),
  noLayout: "cadproof does not know how this type is stored",
  noClass: "the drawing declares no class for this type",
  noPlace: (codes: readonly number[]) => `it has no place for group ${codes.join(", ")}`,
  solidInOtherForm: "its ACIS data is in a form that this version does not have, or belongs to another solid",
  unfitValue: (value: string) => `the value ${value} does not fit`,
  missingEntry: (table: string, name: string) => `the table ${table} has no entry "${name}"`,
};
