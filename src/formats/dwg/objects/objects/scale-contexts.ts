// The DWG layouts of the objects that store how an annotative entity looks at each scale (20.4.71 and 20.4.89).
import { commonObjectData, embeddedCommonData } from "../common/ownership.ts";
import { columns } from "../entities/mtext.ts";
import { multileaderContext } from "../entities/multileader.ts";
import { fields, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { type Layout, object } from "../layout.ts";

function contextHead(filer: Filer): void {
  fields(
    filer,
    "AcDbObjectContextData, version BS 70=4, is default B 290, AcDbAnnotScaleObjectContextData, scale H 340",
  );
}

function context(name: string, ...parts: (string | ((filer: Filer) => void))[]): Layout {
  return object(`ACDB_${name}OBJECTCONTEXTDATA_CLASS`, {}, (filer) => {
    contextHead(filer);
    for (const part of parts) {
      if (typeof part === "string") fields(filer, part);
      else part(filer);
    }
  });
}

const TEXT = "horizontal alignment BS 70, rotation ANGLE 50, insertion point 2RD 10, alignment point 2RD 11";

function mtext(filer: Filer): void {
  filer.order("70 10 11 40");
  fields(
    filer,
    `attachment BL 70=1, direction 3BD 10=1/0/0, insertion point 3BD 11, width BD 40, height BD 41, extents width BD 42,
     extents height BD 43`,
  );
  columns(filer);
}

/** Reads or writes an attribute's scale context. That of a multi-line attribute holds the context of its MTEXT. */
function attribute(filer: Filer): void {
  if (!fields(filer, "has several lines B 290")) return;
  fields(filer, "101=Embedded Object");
  embeddedCommonData(filer, commonObjectData);
  contextHead(filer);
  mtext(filer);
}

function dimension(filer: Filer): void {
  filer.order("AcDbDimensionObjectContextData 2 293 10 294 140 298 291 70 292 71 280 295 296 297");
  fields(
    filer,
    `text point 2RD 10, has default text point B 294, text rotation BD 140, block BLOCK_RECORD 2, unknown B 293,
     DIMTOFL B 298, DIMSOXD B 291, DIMATFIT B 70, DIMTIX B 292, DIMTMOVE B 71, overrides RC 280, has second arrow B 295,
     flip second arrow B 296, flip first arrow B 297`,
  );
}

function leader(filer: Filer): void {
  values(filer, "points BL 70", "point 3BD 10");
  fields(
    filer,
    "x direction 3BD 11=1/0/0, hookline on x direction B 290, block offset 3BD 12, annotation offset 3BD 13",
  );
}

export const SCALE_CONTEXTS = [
  context("TEXT", TEXT),
  context("MTEXT", mtext),
  context("MTEXTATTRIBUTE", TEXT, attribute),
  context("BLKREF", "rotation ANGLE 50, insertion point 3BD 10, x scale BD 41=1, y scale BD 42=1, z scale BD 43=1"),
  context("LEADER", leader),
  context("MLEADER", multileaderContext),
  context("FCF", "insertion point 3BD 10, x direction 3BD 11=1/0/0"),
  context("ALDIM", dimension, "AcDbAlignedDimensionObjectContextData, dimension line point 3BD 11"),
  context("ANGDIM", dimension, "AcDbAngularDimensionObjectContextData, arc point 3BD 11"),
  context("DMDIM", dimension, "AcDbDiametricDimensionObjectContextData, chord point 3BD 11, far chord point 3BD 12"),
  context("ORDDIM", dimension, "AcDbOrdinateDimensionObjectContextData, feature point 3BD 11, leader end 3BD 12"),
  context("RADIM", dimension, "AcDbRadialDimensionObjectContextData, chord point 3BD 11"),
];
