// Evaluates the code of one text field. Each evaluator throws `Unsupported` for a value that it cannot know.

import { parse, sep } from "node:path";
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { stringTag, subclassTags } from "../../formats/tags.ts";
import { toRadians, type Vec3, vec3 } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { shownText, textsOf } from "../objects/capabilities.ts";
import { subjectOf } from "../objects/registry.ts";
import type { DrawingRecord } from "../records/record.ts";
import { DICTIONARY_VARIABLES, dictionaryVariable } from "../structure/dictionaries.ts";
import { layoutNamed, layoutNameOf } from "../structure/layouts.ts";
import { HEADER_VARIABLES } from "../variables/header.ts";
import { CUSTOM_PROPERTIES, SUMMARY_VARIABLES, unpackProperties } from "../variables/summary.ts";
import { type FieldValue, formatField, formatOption, NO_VALUE } from "./format.ts";
import { type CellReader, evaluateFormula } from "./formula.ts";

export interface FieldScope {
  readonly drawing: Drawing;
  /** The entity whose text holds the field. */
  readonly holder: DrawingRecord;
  /** Reads the table's cells, if the field is a formula in a table. */
  readonly cell?: CellReader | undefined;
}

const JULIAN_1970 = 2440588;
const DATES: Readonly<Record<string, string>> = { CREATEDATE: "TDCREATE", SAVEDATE: "TDUPDATE" };
const PLOT_SETTINGS: Readonly<Record<string, number>> = { PAGESETUPNAME: 1, DEVICENAME: 2, PLOTSTYLETABLE: 7 };
/** What a CAD program shows for a drawing property that is empty. */
const EMPTY = "----";

function variable({ drawing, holder }: FieldScope, given: string, format: string): FieldValue | undefined {
  const name = given.toUpperCase();
  const { variables, path } = drawing;
  const layout = layoutNamed(drawing, layoutNameOf(drawing, holder) ?? "");
  const [date, setting] = [DATES[name], PLOT_SETTINGS[name]];
  if (name === "DATE") return new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
  if (date)
    return variables.number(date)
      ? new Date(Math.round((variables.number(date) - JULIAN_1970) * 86_400) * 1000)
      : undefined;
  if (name === "FILENAME" || name === "DWGNAME") {
    const { dir, name: stem, ext } = parse(path ?? "Drawing1.dwg");
    const parts = formatOption(format, "fn") ?? (name === "FILENAME" ? 7 : 6);
    return [dir && dir + (parts & 2 ? sep : ""), stem, ext].filter((_, i) => parts & (1 << i)).join("");
  }
  if (name === "CTAB") return layout?.name;
  if (setting) return layout && (stringTag(subclassTags(layout.record.tags, "AcDbPlotSettings"), setting) || EMPTY);
  if (Object.hasOwn(SUMMARY_VARIABLES, name)) return variables.string(name) || EMPTY;
  if (name.startsWith("CUSTOMDP.")) {
    const found = unpackProperties(variables.get(CUSTOM_PROPERTIES)).find(
      ([key]) => key.toUpperCase() === name.slice(9),
    );
    return found && (found[1] || EMPTY);
  }
  if (DICTIONARY_VARIABLES.includes(name)) return dictionaryVariable(drawing, name);
  // Only variables that the drawing stores are evaluated. The others depend on the machine or the session.
  const value = HEADER_VARIABLES.has(name) ? variables.get(name) : undefined;
  return typeof value === "object" ? vec3(value) : value;
}

function objectProperty({ drawing }: FieldScope, object: DrawingRecord, name: string): FieldValue | undefined {
  const subject = subjectOf(drawing, object);
  const [, parameter, output] = /^Parameter\((\d+)\)\.(\w+)$/.exec(name) ?? [];
  if (output) return subject.schema.parameterValue?.(subject, Number(parameter), output);
  const prop = Object.values(subject.schema.props).find(({ activex }) => activex?.toLowerCase() === name.toLowerCase());
  const value = prop?.get(subject);
  if (prop?.type === "angle") return { angle: toRadians(Number(value)) };
  if (prop?.type === "point") return value as Vec3;
  const isPlain = ["number", "integer", "string", "name"].includes(prop?.type ?? "") && name.toLowerCase() !== "color";
  return isPlain && value !== null ? (value as string | number) : undefined;
}

/** Returns the number in a text, if the text is nothing but a number. */
export const numberIn = (text: string): number | undefined =>
  /^\s*[-+]?(\d+|\d{1,3}(,\d{3})+)?(\.\d+)?\s*$/.test(text) && /\d/.test(text)
    ? Number(text.replaceAll(",", ""))
    : undefined;

/** Makes a function that reads the number in a cell of a table entity. */
function cellsOf(drawing: Drawing, table: DrawingRecord): CellReader {
  const texts = new Map(textsOf(drawing, table).map((slot) => [slot.name, shownText(slot)]));
  return (row, column) => numberIn(texts.get(`cell.${row}.${column}`) ?? "");
}

/** Evaluates a field. `code` is the text between %< and >%, with the values of nested fields already filled in. */
export function evaluateField(
  scope: FieldScope,
  code: string,
  objects: readonly (DrawingRecord | undefined)[],
): { value: FieldValue; format: string; text: string } {
  const { drawing } = scope;
  const [, evaluator = "", body = "", quoted = ""] =
    /^\\(\w+)(?:[.\d]*)\s+(.*?)(?:\s*\\f "((?:\\"|[^"])*)")?\s*$/s.exec(code) ?? [];
  const format = quoted.replaceAll('\\"', '"');
  const [, index, property] = /^Object\(%<\\_ObjIdx (\d+)>%(?:,\d)?\)\.((?:Parameter\(\d+\)\.)?\w+)$/.exec(body) ?? [];
  let value: FieldValue | undefined;
  if (evaluator === "AcVar" && !body.includes("\\")) value = variable(scope, body, format);
  else if (evaluator === "AcDiesel") value = variable(scope, /^\$\(getvar,\s*"?(\w+)"?\)$/i.exec(body)?.[1] ?? "", "");
  else if (evaluator === "AcObjProp" && property) {
    const object = objects[Number(index)];
    value = object ? objectProperty(scope, object, property) : Number.NaN;
  } else if (evaluator === "AcExpr") {
    const tableCell = /Table\(%<\\_ObjIdx (\d+)>%\)\.(?:Evaluate\(((?:[^()]|\([^()]*\))*)\)|(\$?[a-z]+\$?\d+))/gi;
    const formula = body.replace(tableCell, (_, at, inner, name) => {
      const table = objects[Number(at)];
      return `(${table ? evaluateFormula(inner ?? name, cellsOf(drawing, table)) : Number.NaN})`;
    });
    value = formula.includes("NaN") ? Number.NaN : evaluateFormula(formula, scope.cell);
  }
  if (value === undefined) throw new Unsupported(messages().drawing.field(code.slice(0, 200)));
  return { value, format, text: Number.isNaN(value) ? NO_VALUE : formatField(drawing, value, format) };
}
