// The properties that a dynamic block's parameters offer, and the state that each value of one stands for.

import { numberTag, splitAt, stringTag, subclassTags, type Tags, tagValues } from "../../formats/tags.ts";
import { minimumBy } from "../../geometry/numeric.ts";
import {
  addScaled,
  angleOf,
  magnitude,
  normalize,
  normalizeAngle,
  polar,
  scale,
  subtract,
  type Vec3,
  vec3,
} from "../../geometry/vector.ts";
import { type Graph, lastSubclass, type Parameter, type State, type States } from "./parameters.ts";

export interface Limits {
  readonly list: readonly (string | number)[];
  readonly least?: number | undefined;
  readonly most?: number | undefined;
  readonly step?: number | undefined;
}

export interface DynamicProperty {
  readonly name: string;
  readonly description: string;
  readonly parameter: Parameter;
  /** The name by which a lookup table refers to the property. */
  readonly output: string;
  /** What the property measures. An angle is in radians. */
  readonly unit: "none" | "angle" | "distance";
  readonly limits: Limits;
  get(state: State): string | number;
  with(state: State, value: string | number): State;
}

/** Reads a parameter's allowed values: flags, then four consecutive codes for the minimum, maximum, step and list. */
function limitsOf(own: Tags, flagsCode: number, first: number): Limits {
  const flags = numberTag(own, flagsCode);
  const [least, most, step] = [0, 1, 2].map((i) =>
    flags & (1 << i) && !(flags & 8) ? numberTag(own, first + i) : undefined,
  );
  return { list: tagValues(own, first + 3) as number[], least, most, step };
}

export interface LookupTable {
  readonly columns: readonly { id: number; output: string; unmatched: string }[];
  readonly rows: readonly (readonly string[])[];
}

export function lookupTables({ actions }: Graph): LookupTable[] {
  return actions
    .filter(({ type }) => type === "BLOCKLOOKUPACTION")
    .map((action) => {
      const own = lastSubclass(action);
      const columns = splitAt(own, 303).map((tags) => ({
        id: numberTag(tags, 94),
        output: stringTag(tags, 304),
        unmatched: stringTag(tags, 305),
      }));
      const cells = tagValues(own, 302) as string[];
      const rows = Array.from({ length: cells.length / (columns.length || 1) }, (_, i) =>
        cells.slice(i * columns.length, (i + 1) * columns.length),
      );
      return {
        columns,
        rows,
      };
    });
}

const spanOf = ({ base, end }: State): Vec3 => subtract(end, base);
export const turnOf = (state: State): number => angleOf(spanOf(state));

function propertiesOf(parameter: Parameter, graph: Graph): DynamicProperty[] {
  const { own, kind, initial, id, record } = parameter;
  type Access = Pick<DynamicProperty, "get" | "with">;
  const named = (
    codes: [name: number, description: number],
    output: string,
    unit: DynamicProperty["unit"],
    limits: Limits,
    access: Access,
  ): DynamicProperty => {
    const [name, description] = [stringTag(own, codes[0]), stringTag(own, codes[1])];
    return { name, description, parameter, output, unit, limits, ...access };
  };
  const choice: Access = { get: (state) => state.choice, with: (state, value) => ({ ...state, choice: value }) };
  const length: Access = {
    get: (state) => magnitude(spanOf(state)),
    with(state, value) {
      const growth = scale(
        normalize(spanOf(magnitude(spanOf(state)) ? state : initial)),
        Number(value) - magnitude(spanOf(state)),
      );
      // A parameter whose base is its midpoint grows equally to both sides.
      const share = numberTag(record.tags, 177) ? 0.5 : 0;
      // A parameter whose only grip is at its base point grows at the base point instead of the end.
      const [baseGrip, endGrip] = tagValues(subclassTags(record.tags, "AcDbBlock2PtParameter"), 91);
      const atBase = share || Number(Boolean(baseGrip) && !endGrip);
      return { ...state, base: addScaled(state.base, growth, -atBase), end: addScaled(state.end, growth, 1 - atBase) };
    },
  };
  const zeroOf = ({ zero, base }: State): number => (kind === "ROTATION" ? angleOf(subtract(zero, base)) : 0);
  const angle: Access = {
    get: (state) => normalizeAngle(turnOf(state) - zeroOf(state) + 1e-12) - 1e-12,
    with: (state, value) => ({
      ...state,
      end: polar(state.base, zeroOf(state) + Number(value), magnitude(spanOf(state))),
    }),
  };
  const side = (axis: 0 | 1): Access => ({
    get: (state) => Math.abs(spanOf(state)[axis]),
    with: (state, value) => ({
      ...state,
      end: vec3(state.end.with(axis, state.base[axis] + (Math.sign(spanOf(state)[axis]) || 1) * Number(value))),
    }),
  });
  const place = (axis: 0 | 1): Access => ({
    get: (state) => state.base[axis],
    with(state, value) {
      const base = vec3(state.base.with(axis, Number(value)));
      return { ...state, base, end: [...base] };
    },
  });
  const distance = named([305, 306], "UpdatedDistance", "distance", limitsOf(own, 96, 141), length);
  switch (kind) {
    case "LINEAR":
      return [distance];
    case "POLAR":
      return [distance, named([307, 308], "UpdatedAngle", "angle", limitsOf(own, 97, 145), angle)];
    case "XY":
      return [
        named([306, 308], "UpdatedDistanceX", "distance", limitsOf(own, 96, 142), side(0)),
        named([305, 307], "UpdatedDistanceY", "distance", limitsOf(own, 97, 146), side(1)),
      ];
    case "POINT":
      return ([0, 1] as const).map((axis) => ({
        ...named([303, 304], `Updated${"XY"[axis]}`, "distance", { list: [] }, place(axis)),
        name: `${stringTag(own, 303)} ${"XY"[axis]}`,
      }));
    case "ROTATION":
      return [named([305, 306], "UpdatedAngle", "angle", limitsOf(own, 96, 141), angle)];
    case "FLIP":
      return [named([305, 306], "UpdatedFlip", "none", { list: [0, 1] }, choice)];
    case "VISIBILITY":
      return [named([301, 302], "VisibilityState", "none", { list: tagValues(own, 303) as string[] }, choice)];
    case "LOOKUP": {
      const names = lookupTables(graph).flatMap(({ columns, rows }) =>
        rows.flatMap((row) => row[columns.findIndex((column) => column.id === id)] || []),
      );
      return [named([303, 304], "lookupString", "none", { list: [...new Set(names)] }, choice)];
    }
    default:
      return [];
  }
}

export const dynamicProperties = (graph: Graph): DynamicProperty[] =>
  graph.parameters.flatMap((parameter) => propertiesOf(parameter, graph));

/** Finds the dynamic property that a column of a lookup table stands for. */
export function columnProperty(
  properties: readonly DynamicProperty[],
  { id, output }: LookupTable["columns"][number],
): DynamicProperty | undefined {
  const own = properties.filter(({ parameter }) => parameter.id === id);
  return own.length === 1 ? own[0] : own.find((property) => property.output === output);
}

/** Converts a lookup table's cell to a value of its property. For a flip, the cell holds the state's label. */
export function cellValue({ parameter: { kind, own }, unit }: DynamicProperty, cell: string): string | number {
  if (kind === "FLIP") return Number(cell === stringTag(own, 308) || cell === "1");
  return unit === "none" ? cell : Number(cell);
}

export const sameSetting = (a: string | number, b: string | number): boolean =>
  typeof a === "number" && typeof b === "number"
    ? Math.abs(a - b) <= 1e-7 * Math.max(1, Math.abs(a))
    : String(a).toUpperCase() === String(b).toUpperCase();

/** Sets each lookup parameter to the name of the row that the other properties' values now match. */
export function matchLookups(graph: Graph, states: States, keepStored = false): void {
  const properties = dynamicProperties(graph);
  for (const { columns, rows } of lookupTables(graph)) {
    const stateOf = ({ parameter }: DynamicProperty): State => states.get(parameter) ?? parameter.initial;
    const own = columns.map((column) => columnProperty(properties, column));
    const fits = (row: readonly string[]): boolean =>
      own.every(
        (property, i) =>
          !property ||
          property.parameter.kind === "LOOKUP" ||
          !row[i] ||
          sameSetting(cellValue(property, row[i]), property.get(stateOf(property))),
      );
    for (const [i, property] of own.entries()) {
      if (property?.parameter.kind !== "LOOKUP" || (keepStored && stateOf(property).choice)) continue;
      const names = rows.filter(fits).map((row) => row[i] ?? "");
      const choice = names.find((name) => name === stateOf(property).choice) ?? names[0] ?? columns[i]?.unmatched ?? "";
      states.set(property.parameter, { ...stateOf(property), choice });
    }
  }
}

/** Snaps a number to the nearest value that a parameter allows: within its limits, and on a step. */
export function nearestAllowed({ list, least, most, step }: Limits, value: number): number {
  if (list.length) return Number(minimumBy(list, (each) => Math.abs(Number(each) - value)));
  const stepped = step ? (least ?? 0) + Math.round((value - (least ?? 0)) / step) * step : value;
  return Math.min(most && most > (least ?? 0) ? most : Infinity, Math.max(least ?? -Infinity, stepped));
}
