import { numberTag, pointTag, stringTag, type Tags } from "../../formats/tags.ts";
import { type Matrix, multiply, ocs, rotation, scaling, translation } from "../../geometry/matrix.ts";
import { negate, toRadians } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { normalTag } from "./curve.ts";

interface Insert {
  readonly tags: Tags;
}

/** From the coordinates of an insert's block to those of the space it is in. `column` and `row` pick a cell of an array. */
export function insertMatrix(drawing: Drawing, { tags }: Insert, column = 0, row = 0): Matrix {
  const block = drawing.block(stringTag(tags, 2));
  return multiply(
    ocs(normalTag(tags)),
    translation(pointTag(tags, 10)),
    rotation(toRadians(numberTag(tags, 50))),
    translation([column * numberTag(tags, 44), row * numberTag(tags, 45), 0]),
    scaling([numberTag(tags, 41, 1), numberTag(tags, 42, 1), numberTag(tags, 43, 1)]),
    translation(negate(block ? pointTag(drawing.blockBegin(block).tags, 10) : [0, 0, 0])),
  );
}

/** One matrix for each cell of a MINSERT; just one for a plain insert. */
export function insertMatrices(drawing: Drawing, insert: Insert): Matrix[] {
  const [columns = 1, rows = 1] = [70, 71].map((code) => Math.max(1, numberTag(insert.tags, code, 1)));
  return Array.from({ length: columns * rows }, (_, cell) =>
    insertMatrix(drawing, insert, cell % columns, Math.floor(cell / columns)),
  );
}
