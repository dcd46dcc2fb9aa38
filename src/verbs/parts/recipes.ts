// Works out the props from which `add` would make a record again.

import { DIMENSION_FLAGS, dimensionKind } from "../../drawing/dimensions/measure.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { hatchOutlines } from "../../drawing/hatches/outlines.ts";
import { readPatternLines } from "../../drawing/hatches/patterns.ts";
import { getProp, type PropValue, subjectOf } from "../../drawing/objects/index.ts";
import { normalTag } from "../../drawing/shapes/curve.ts";
import { DIMENSION_CODES, dimensionVariables, overrideTags } from "../../drawing/variables/dimension.ts";
import { numberTag, pointTag } from "../../formats/tags.ts";
import { planOutlines } from "../../geometry/region.ts";
import { isUsual } from "../core/nodes.ts";

export type Recipe = Record<string, unknown>;

/** Returns a record's stored props that can be set, except those that a new record has anyway. */
export function storedProps(drawing: Drawing, record: DrawingRecord): Record<string, PropValue> {
  const subject = subjectOf(drawing, record);
  const isEntity = subject.schema.category === "entity";
  const values = Object.entries(subject.schema.props)
    .filter(([, prop]) => prop.set && !prop.derived)
    .map(([name, prop]) => [name, prop.get(subject)] as const)
    .filter(
      ([name, value]) => value !== null && !(isEntity && (isUsual(name, value) || (name === "color" && value === 256))),
    );
  // A layer keeps its description and transparency in its extended data.
  const extended = (record.type === "LAYER" ? ["description", "transparency"] : []).map(
    (name) => [name, getProp(drawing, record, name)] as const,
  );
  return Object.fromEntries([...values, ...extended.filter(([, value]) => value)]);
}

export const without = (props: Recipe, ...names: string[]): Recipe =>
  Object.fromEntries(Object.entries(props).filter(([name]) => !names.includes(name)));

function overrides(drawing: Drawing, { tags }: DrawingRecord): Recipe {
  const values: Recipe = dimensionVariables(drawing, tags);
  const codes = overrideTags(tags).map(([code]) => code);
  const overridden = Object.entries(DIMENSION_CODES).filter(([, code]) => code !== 70 && codes.includes(code));
  return Object.fromEntries(overridden.map(([name]) => [name.toLowerCase(), values[name]]));
}

function dimension(drawing: Drawing, record: DrawingRecord, props: Recipe): Recipe {
  const { tags } = record;
  const kind = dimensionKind(tags);
  const { firstStart, firstEnd, secondStart, secondEnd, textMoved, textPosition, ...rest } = props;
  return {
    kind: kind.replace("3", ""),
    ...rest,
    ...(kind === "angular" && { points: [firstStart, firstEnd, secondStart, secondEnd] }),
    ...(kind === "linear" && { rotation: numberTag(tags, 50) }),
    ...(kind === "ordinate" && { axis: numberTag(tags, 70) & DIMENSION_FLAGS.ordinateX ? "x" : "y" }),
    ...(textMoved === true && { textPosition }),
    ...overrides(drawing, record),
  };
}

function hatch(drawing: Drawing, record: DrawingRecord, props: Recipe): Recipe[] {
  const loops = planOutlines(hatchOutlines(record.tags)).outlines.map(({ vertices }) => ({
    points: vertices.map(({ point }) => point.slice(0, 2)),
    ...(vertices.some(({ bulge }) => bulge) && { bulges: vertices.map(({ bulge }) => bulge) }),
  }));
  const height = pointTag(record.tags, 10)[2] * normalTag(record.tags)[2];
  const common = { ...props, loops, ...(height !== 0 && { move: [0, 0, height] }) };
  if (getProp(drawing, record, "solid")) return [without(common, "scale", "angle")];
  const named = { ...common, pattern: getProp(drawing, record, "pattern") };
  return [named, { ...named, lines: readPatternLines(record.tags) }];
}

/** Lists the sets of props that might recreate a record, the plainest first. */
export function recipesOf(drawing: Drawing, record: DrawingRecord): Recipe[] {
  const props: Recipe = storedProps(drawing, record);
  switch (record.type) {
    case "LWPOLYLINE":
    case "POLYLINE": {
      const widths = getProp(drawing, record, "width") === null && { widths: getProp(drawing, record, "widths") };
      return [
        {
          ...without(props, "startWidth", "endWidth"),
          ...widths,
        },
      ];
    }
    case "SPLINE": {
      const tangents = ["startTangent", "endTangent"].filter((name) => String(props[name]) === "0,0,0");
      const byControl = without(props, "fitPoints", "startTangent", "endTangent");
      return String(props.fitPoints)
        ? [without(props, "controlPoints", "knots", "weights", ...tangents), byControl]
        : [byControl];
    }
    case "TEXT":
    case "ATTDEF":
      return [props.alignment ? props : without(props, "alignmentPoint")];
    case "DIMENSION": {
      const hasStyle = drawing.tableEntry("DIMSTYLE", String(props.style));
      return [dimension(drawing, record, hasStyle ? props : without(props, "style"))];
    }
    case "LEADER":
      return [{ ...props, ...overrides(drawing, record) }];
    case "HATCH":
      return hatch(drawing, record, props);
    case "INSERT":
      return [props, without(props, "attributes")];
    default:
      return [props];
  }
}
