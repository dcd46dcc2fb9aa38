// MIRROR can leave an entity face down: its normal is -Z, and the X in its group 10 is the negative of the true one.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { type Tag, tagValue } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";

const NORMAL = 210;
const HALF_TURN = 180;

/** By type, the numbers besides group 10 that change their sign when the entity is turned face up. */
const NEGATED: Readonly<Record<string, readonly number[]>> = {
  CIRCLE: [39],
  ARC: [39],
  LWPOLYLINE: [38, 39, 42],
  INSERT: [41, 43, 44, 50],
};

export function isFaceDown({ type, tags }: DrawingRecord): boolean {
  return type in NEGATED && (tagValue(tags, NORMAL) as readonly number[] | undefined)?.[2] === -1;
}

/** Stores the entity with a normal of +Z. It looks the same. */
export function turnFaceUp(drawing: Drawing, record: DrawingRecord): void {
  const { type, tags } = record;
  const turned = tags.map(([code, value]): Tag => {
    if (code === NORMAL) return [code, [0, 0, 1]];
    if (code === 10) return [code, (value as Vec3).map((axis, at) => (at === 1 ? axis : 0 - axis)) as unknown as Vec3];
    if (type === "ARC" && (code === 50 || code === 51)) return [code, HALF_TURN - Number(tagValue(tags, 101 - code))];
    return [code, NEGATED[type]!.includes(code) ? 0 - Number(value) : value];
  });
  if (type === "INSERT" && tagValue(tags, 41) === undefined)
    turned.splice(turned.findIndex(([code]) => code === 10) + 1, 0, [41, -1]);
  drawing.update(record, turned);
}
