// Lists the entities that a drawing shows, including those inside its inserts and xrefs.

import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { shownInBlock } from "../drawing/objects/capabilities.ts";
import { figuresOf, insertMatrix, isInsert, isXref, subjectOf } from "../drawing/objects/index.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { MAX_BLOCK_NESTING } from "../drawing/shapes/shape.ts";
import { numberTag } from "../formats/tags.ts";
import { IDENTITY, type Matrix, multiply, translation } from "../geometry/matrix.ts";
import { curveLength } from "../geometry/measure.ts";
import { sum } from "../geometry/numeric.ts";
import { isLoop } from "../geometry/region.ts";
import { transformExactly } from "../geometry/transform.ts";
import { cross, magnitude, negate, ORIGIN, vec3 } from "../geometry/vector.ts";

export interface Occurrence {
  /** The drawing that holds the entity: the main one, or that of an xref. */
  readonly drawing: Drawing;
  readonly record: DrawingRecord;
  /** The matrix from the entity's block to the main drawing's space. */
  readonly matrix: Matrix;
  /** The inserts that lead to the entity, from the outermost. */
  readonly via: readonly DrawingRecord[];
}

type Xrefs = ReadonlyMap<string, { drawing: Drawing; xrefs: Xrefs }>;

const MAX_OCCURRENCES = 2_000_000;

/** Lists each entity once for each time that it is shown. `missing` collects the names of xrefs that are not loaded. */
export function occurrencesIn(host: Drawing, xrefs: Xrefs, missing: Set<string>): Occurrence[] {
  const found: Occurrence[] = [];
  let visits = 0;
  const visit = (
    drawing: Drawing,
    known: Xrefs,
    entities: readonly DrawingRecord[],
    matrix: Matrix,
    via: readonly DrawingRecord[],
  ): void => {
    visits += entities.length + 1;
    if (visits > MAX_OCCURRENCES || via.length > MAX_BLOCK_NESTING) {
      throw new CadproofError("limit", ...messages().drawing.tooManyCurves(MAX_OCCURRENCES));
    }
    // Hidden entities in a block are skipped, since they belong to a dynamic block's other visibility states.
    for (const record of entities.filter(({ tags }) => !via.length || !numberTag(tags, 60))) {
      found.push({ drawing, record, matrix, via });
      const block = isInsert(record) && !via.includes(record) ? drawing.block(record.name) : undefined;
      if (!block) continue;
      const xref = isXref(drawing, block) ? known.get(block.name.toUpperCase()) : undefined;
      if (isXref(drawing, block) && !xref) missing.add(block.name);
      const [inner, base] = [
        xref?.drawing ?? drawing,
        vec3((xref?.drawing.variables.get("INSBASE") ?? []) as number[]),
      ];
      const contents = shownInBlock(inner.entities(xref ? inner.modelSpace : block));
      const array = figuresOf(drawing, record)?.find((figure) => figure.kind === "array");
      for (let cell = 0; cell < (array?.count ?? 1); cell++) {
        const shift = translation(array?.shift(cell) ?? ORIGIN);
        const placed = multiply(matrix, shift, insertMatrix(drawing, record), translation(negate(base)));
        visit(inner, xref?.xrefs ?? known, contents, placed, [...via, record]);
      }
    }
  };
  visit(host, xrefs, host.entities(), IDENTITY, []);
  return found;
}

/** Sums the lengths of curves, and the areas of closed curves and hatches, at their scale in the main drawing. */
export function totalsOf(occurrences: readonly Occurrence[]): { length: number; area: number } {
  const totals = { length: 0, area: 0 };
  for (const { drawing, record, matrix } of occurrences) {
    const subject = subjectOf(drawing, record);
    const curve = subject.schema.curve?.(subject);
    if (curve && curve.kind !== "ray") totals.length += sum(transformExactly(curve, matrix).map(curveLength));
    const area = !curve || isLoop(curve) ? Number(subject.schema.props.area?.get(subject) ?? 0) : 0;
    totals.area += area * magnitude(cross(matrix.x, matrix.y));
  }
  return totals;
}
