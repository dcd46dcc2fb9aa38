// Computes where the array actions of a dynamic block put their copies.

import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { numberTag, subclassTags, tagValues } from "../../formats/tags.ts";
import { add, magnitude, normalize, ORIGIN, samePoint, scale, subtract, type Vec3 } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { boundsOf } from "../shapes/shape.ts";
import { type Graph, lastSubclass, type Parameter, type State } from "./parameters.ts";

const MAX_ARRAYED = 100_000;

/** Lists the handles of the entities and parameters that a dynamic block's action works on. */
export const selectionOf = ({ tags }: DrawingRecord): string[] =>
  tagValues(subclassTags(tags, "AcDbBlockAction"), 330) as string[];

export function requireArraySize(count: number): void {
  if (count > MAX_ARRAYED) throw new CadproofError("limit", ...messages().editing.arrayTooLarge(count, MAX_ARRAYED));
}

/** Lists the displacements from the original to each copy that an array action makes. */
export function arrayShifts(action: DrawingRecord, { kind }: Parameter, { base, end }: State): Vec3[] {
  const [span, own] = [subtract(end, base), lastSubclass(action)];
  const steps = (along: Vec3, spacing: number): Vec3[] => {
    const count = spacing ? Math.max(1, Math.floor(magnitude(along) / Math.abs(spacing) + 1e-9)) : 1;
    requireArraySize(count);
    return Array.from({ length: count }, (_, i) => scale(normalize(along), i * spacing));
  };
  const rows = kind === "XY" ? steps([0, span[1], 0], numberTag(own, 140)) : [ORIGIN];
  const columns = steps(kind === "XY" ? [span[0], 0, 0] : span, numberTag(own, 141));
  requireArraySize(rows.length * columns.length);
  return rows.flatMap((row) => columns.map((column) => add(row, column))).slice(1);
}

/** Lists a dynamic block's entities, leaving out any stored copies that its arrays make at their default lengths. */
export function originalsOf(drawing: Drawing, { definition, parameters, actions }: Graph): DrawingRecord[] {
  const all = drawing.entities(definition);
  const selected = new Set(actions.flatMap(selectionOf));
  const arrays = actions.filter(({ type }) => type === "BLOCKARRAYACTION");
  const boxed = (entity: DrawingRecord) => ({ entity, ...boundsOf(drawing, entity) });
  const others = arrays.length ? all.filter(({ handle }) => !selected.has(handle)).map(boxed) : [];
  const copies = new Set<DrawingRecord>();
  for (const action of arrays) {
    const parameter = parameters.find(({ id }) => id === numberTag(lastSubclass(action), 92));
    const handles = selectionOf(action);
    const sources = all.filter(({ handle }) => handles.includes(handle)).map(boxed);
    for (const shift of parameter ? arrayShifts(action, parameter, parameter.initial) : []) {
      const isAt = (from: Vec3, to: Vec3): boolean => samePoint(add(from, shift), to, 1e-6 * (1 + magnitude(to)));
      for (const source of sources) {
        const copy = others.findLast(
          ({ entity, min, max }) =>
            !copies.has(entity) && entity.type === source.entity.type && isAt(source.min, min) && isAt(source.max, max),
        );
        if (copy) copies.add(copy.entity);
      }
    }
  }
  return all.filter((entity) => !copies.has(entity));
}
