// The DWG layout of DIMASSOC, which holds the points of other entities that a dimension's ends are snapped to.
import { BL } from "../filer/bit-codes.ts";
import { fields, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

const [INTERSECTION, APPARENT_INTERSECTION] = [6, 11];

/** Reads or writes a reference to part of an entity, with the inserts that it lies in and its handles in an xref. */
function path(filer: Filer, entity: number, type: number, marker: number, xref: number): void {
  if (!values(filer, "entities BL", `entity H ${entity}`)) {
    filer.ignore(type, marker);
    return;
  }
  fields(filer, `part type BL ${type}, marker BL ${marker}`);
  values(filer, "xref handles BL", `xref handle TV ${xref}`);
}

/** Reads or writes one snap point of a dimension. Returns whether the point that it was snapped from follows. */
function snapPoint(filer: Filer): number {
  let hasLastPoint = 0;
  filer.within({ start: 1 }, () => {
    const snap = fields(filer, "class TV 1=AcDbOsnapPointRef, snap RC 72");
    path(filer, 331, 73, 91, 301);
    fields(filer, "parameter BD 40, point 3BD 10");
    if (snap === INTERSECTION || snap === APPARENT_INTERSECTION) path(filer, 332, 74, 92, 302);
    hasLastPoint = fields(filer, "has last point B 75");
  });
  return hasLastPoint;
}

const dimensionAssociation = object("DIMASSOC", {}, (filer) => {
  fields(filer, "AcDbDimAssoc, dimension H 330");
  const points = filer.store(BL, filer.takeNumber(90));
  filer.show(90, points);
  fields(filer, "crosses spaces B 70, rotated type RC 71");
  for (const point of [1, 2, 4, 8]) {
    for (let more = points & point; more; ) more = snapPoint(filer);
  }
});

export const ASSOCIATIONS = [dimensionAssociation];
