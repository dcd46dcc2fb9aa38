// Sets props with the effects that a drafter expects: a dimension is redrawn, and a hatch follows its boundary.

import { messages } from "../../base/messages/messages.ts";
import { overrideDimension, regenerateDimension, regenerateStyle } from "../../drawing/dimensions/dimension.ts";
import { type Overrides, restoreDimensionStyle, setStyleVariables } from "../../drawing/dimensions/overrides.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { findProp, propKey } from "../../drawing/objects/access.ts";
import { COMMON_PROPS } from "../../drawing/objects/common.ts";
import {
  coerce,
  getProp,
  InvalidData,
  isDimension,
  isInsert,
  type PropInputs,
  redraw,
  schemaFor,
  schemaOf,
  setProps,
  updateDependants,
} from "../../drawing/objects/index.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { DIMENSION_CODES } from "../../drawing/variables/dimension.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { addEmptyHatch } from "../../editing/hatch.ts";
import { transformEntities } from "../../editing/transform.ts";
import { numberTag } from "../../formats/tags.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import { type Matrix, multiply, rotation, scaling, translation } from "../../geometry/matrix.ts";
import { midpoint, ORIGIN, toRadians } from "../../geometry/vector.ts";
import { readProps, takeProps } from "../core/props.ts";
import { loadNamedLinetype } from "./names.ts";
import { setPage } from "./page-setup.ts";
import { setVariable } from "./variables.ts";

export const TRANSFORM_PROPS = {
  move: { type: "point", help: "by dx,dy" },
  rotate: { type: "angle", help: "by this much, counter-clockwise" },
  scaleBy: { type: "number" },
  base: { type: "point", help: "of rotate and scaleBy; default: the middle of the entities" },
} as const;

const takesDimensionVariables = (record: DrawingRecord): boolean => isDimension(record) || record.type === "LEADER";
const hasOwnScale = (entity: DrawingRecord): boolean =>
  takesDimensionVariables(entity) || findProp(schemaOf(entity), "scale") !== undefined;

/** Refuses an ambiguous viewport scale: 100 means 100:1, but most people who type it mean 1:100. */
export function requireClearScale(props: PropInputs): void {
  const [, scale] = Object.entries(props).find(([key]) => propKey(key) === "scale") ?? [];
  if (Number(scale) > 1) throw new InvalidData(...messages().verbs.ambiguousScale(scale));
}

/** Splits props into the transform that they ask for, and the rest. */
function takeTransform(
  drawing: Drawing,
  entities: readonly DrawingRecord[],
  props: PropInputs,
): [Matrix | undefined, PropInputs] {
  const { scale, ...others } = props;
  const scalesWhole = scale !== undefined && !entities.some(hasOwnScale);
  const inputs = scalesWhole ? { ...others, scaleBy: scale } : props;
  const [{ move, rotate, scaleBy, base }, rest] = takeProps("set", TRANSFORM_PROPS, inputs);
  if (scaleBy !== undefined && scaleBy <= 0) throw new InvalidData(messages().verbs.scaleByAboveZero);
  if (rotate === undefined && scaleBy === undefined) {
    if (base) throw new InvalidData(...messages().verbs.baseAlone);
    return [move && translation(move), rest];
  }
  const box = extentsOf(drawing, base ? [] : entities);
  const center = base ?? (isEmptyBox(box) ? ORIGIN : midpoint(box.min, box.max));
  const turn = rotation(toRadians(rotate ?? 0), center);
  return [multiply(translation(move ?? ORIGIN), turn, scaling(scaleBy ?? 1, center)), rest];
}

/** Splits props into dimension variables, by their own names or their friendly ones, and the rest. */
function takeVariables(record: DrawingRecord, props: PropInputs): [Overrides, PropInputs] {
  const variables: Record<string, unknown> = {};
  const rest = Object.entries(props).filter(([given, input]) => {
    const [name, prop] = findProp(schemaFor("DIMSTYLE")!, given) ?? [];
    const variable = name?.toUpperCase() ?? "";
    // A dimension style's numbers are left to its own props, which validate them. Only arrow blocks are handled here.
    if (!prop || !(variable in DIMENSION_CODES) || (record.type === "DIMSTYLE" && !variable.includes("BLK")))
      return true;
    const value = coerce(given, prop.type === "color" ? { type: "integer" } : prop, coerce(given, prop, input));
    if (typeof value === "number" && SYSTEM_VARIABLES.get(variable)?.accepts?.(value) === false)
      throw new InvalidData(messages().verbs.cannotBe(given, value));
    variables[variable] = value;
    return false;
  });
  return [variables, Object.fromEntries(rest)];
}

const PATTERN_PROP = { pattern: { type: "string", aliases: ["patternName"] } } as const;

/** Sets a hatch's pattern, by copying the groups from 76 on from a new hatch of that pattern. */
function setPattern(drawing: Drawing, hatch: DrawingRecord, pattern: string): void {
  const mark = drawing.journal.mark();
  const { tags } = hatch;
  const [scale, angle] = [numberTag(tags, 41, 1), toRadians(numberTag(tags, 52))];
  const model = addEmptyHatch(drawing, { pattern, scale, angle }).tags;
  drawing.journal.rollback(mark);
  const at = (all: typeof tags, wanted: number): number => all.findIndex(([code]) => code === wanted);
  const head = tags
    .slice(0, at(tags, 76))
    .map((tag) => (tag[0] === 2 || tag[0] === 70 ? model[at(model, tag[0])]! : tag));
  const tail = tags.slice(at(tags, 76)).filter(([code]) => code >= 1000);
  drawing.update(hatch, [...head, ...model.slice(at(model, 76)), ...tail]);
}

/** Lists what to redraw after setting props: the entity or its attributes, unless the caller set the text's start point. */
export function recordsToRedraw(drawing: Drawing, record: DrawingRecord, props: PropInputs): DrawingRecord[] {
  if (isInsert(record)) return drawing.subEntities(record);
  return "insertionPoint" in props ? [] : [record];
}

function setOne(drawing: Drawing, record: DrawingRecord, props: PropInputs): void {
  if (record.type === "SYSVAR") {
    setVariable(drawing, record.name, readProps("sysvar", { value: { type: "any", required: true } }, props).value);
  } else if (record.type === "HATCH") {
    const [{ pattern }, rest] = takeProps("hatch", PATTERN_PROP, props);
    if (pattern) setPattern(drawing, record, pattern);
    setProps(drawing, record, rest);
  } else if (record.type === "LAYOUT") {
    setProps(drawing, record, setPage(drawing, record, props));
  } else if (record.type === "DIMSTYLE") {
    const [variables, rest] = takeVariables(record, props);
    if (Object.keys(variables).length) setStyleVariables(drawing, record, variables);
    setProps(drawing, record, rest);
    if (Object.keys(props).some((name) => name !== "name" && name !== "current")) regenerateStyle(drawing, record.name);
    if (getProp(drawing, record, "current")) restoreDimensionStyle(drawing, record);
  } else if (takesDimensionVariables(record)) {
    const [variables, rest] = takeVariables(record, props);
    setProps(drawing, record, rest);
    const redraws = Object.keys(rest).some((name) => !(findProp(schemaOf(record), name)![0] in COMMON_PROPS));
    if (Object.keys(variables).length) overrideDimension(drawing, record, variables);
    else if (redraws && isDimension(record)) regenerateDimension(drawing, record);
  } else {
    const before = new Map(recordsToRedraw(drawing, record, props).map((text) => [text, text.tags]));
    if (record.type === "VIEWPORT") requireClearScale(props);
    setProps(drawing, record, props);
    for (const [text, tags] of before) redraw(drawing, text, tags);
  }
}

export function applyProps(drawing: Drawing, records: readonly DrawingRecord[], given: PropInputs): void {
  const [motion, props] = records.every(isMainEntity) ? takeTransform(drawing, records, given) : [undefined, given];
  loadNamedLinetype(drawing, props);
  if (Object.keys(props).length) {
    const start = drawing.journal.mark();
    for (const record of records) setOne(drawing, record, props);
    updateDependants(drawing, start);
  }
  if (motion) transformEntities(drawing, records, motion);
}
