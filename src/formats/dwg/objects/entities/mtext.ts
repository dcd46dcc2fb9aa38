import { ocsToWorld } from "../../../../geometry/matrix.ts";
import { toRadians, type Vec3 } from "../../../../geometry/vector.ts";
import { numberTag, type TagValue } from "../../../tags.ts";
import { B, BD, BD3, BL } from "../filer/bit-codes.ts";
import { longText } from "../filer/chunks.ts";
import { fields } from "../filer/fields.ts";
import type { BitCode, Filer } from "../filer/filer.ts";
import { entity } from "../layout.ts";

const X_AXIS: Vec3 = [1, 0, 0];
const [FILLED, FRAMED] = [1, 16];
const DYNAMIC_COLUMNS = 2;

/** Takes an MTEXT's direction from its tags, which give it as a vector or as an angle in the text's plane. */
function takeDirection(filer: Filer, normal: Vec3): Vec3 {
  const degrees = filer.take(50) as number | undefined;
  if (filer.reading || degrees === undefined) return filer.takePoint(11, X_AXIS);
  const radians = toRadians(degrees);
  return filer.takePoint(11, ocsToWorld([Math.cos(radians), Math.sin(radians), 0], normal));
}

/** Reads or writes a field that duplicates another. The original's value is kept while that other is unchanged. */
function repeated<Value extends TagValue>(filer: Filer, code: BitCode<Value>, group: number, current: Value): void {
  const key = `repeated ${group}=${current}`;
  const given = group >= 42 && group <= 43 ? (filer.take(group) as Value | undefined) : undefined;
  filer.ignore(group);
  const value = filer.store(code, given ?? filer.recall<Value>(key) ?? current);
  filer.remember(key, value);
  filer.show(group, value);
}

export function columns(filer: Filer): number {
  const type = fields(filer, "column type BS 71");
  if (type === 0) return type;
  const count = fields(filer, "column count BL 72");
  const automatic = fields(filer, "column width BD 44, gutter BD 45, automatic height B 73");
  fields(filer, "flow reversed B 74");
  // The last column has no height of its own, and what is stored for it may be negative.
  const height = () => filer.converted(BD, "column height", filer.takeNumber(46), Number, (own) => Math.max(own, 0));
  if (!automatic && type === DYNAMIC_COLUMNS) filer.repeat(count, () => filer.show(46, height()));
  return type;
}

export function mtextData(filer: Filer): void {
  const embedded = filer.takeSection(101).slice(1);
  filer.order("AcDbMText 10 40 41 46 71 72 3 1 7 210 11 73 44 90 63 45 441");
  const insertion = fields<Vec3>(filer, "insertion point 3BD 10");
  const normal = fields<Vec3>(filer, "extrusion 3BD 210?=0/0/1");
  const direction = filer.store(BD3, takeDirection(filer, normal));
  filer.showUnless(11, direction, X_AXIS);
  const width = fields(filer, "width BD 41");
  const height = fields(filer, "2007+ height BD 46~");
  const attachment = fields(filer, "text height BD 40, attachment BS 71=1");
  fields(filer, "drawing direction BS 72=1");
  const extentsHeight = filer.hidden(BD, "extents height", filer.takeNumber(43));
  const extentsWidth = filer.hidden(BD, "extents width", filer.takeNumber(42));
  longText(filer, 1, 3);
  fields(filer, "style STYLE 7?=Standard, 2000+ spacing style BS 73=1, 2000+ spacing factor BD 44=1, 2000+ unknown B");
  const background = fields(filer, "2004+ background flags BL 90?");
  if (background & (filer.release >= 2018 ? FILLED | FRAMED : FILLED)) {
    fields(filer, "background scale BD 45=1.5, background color CMC 63, background transparency BL 441");
  } else filer.ignore(45, 63, 421, 431, 441);
  filer.order();

  if (filer.release < 2018) {
    // AutoCAD gives every new MTEXT one dynamic column, which looks the same as having no columns.
    const isOneColumn = numberTag(embedded, 72) <= 1 && numberTag(embedded, 73) === 0 && numberTag(embedded, 46) <= 0;
    if (!isOneColumn) filer.lose([101, "Embedded Object"]);
    return;
  }
  const hasContext = filer.choice(B, "is not annotative", (original) => (embedded.length > 0 ? 1 : (original ?? 1)));
  if (!hasContext) return;
  let hasColumns = false;
  const tags = filer.aside(() => {
    fields(filer, "context version BS=4, is default B=1, application H");
    repeated(filer, BL, 70, attachment);
    repeated(filer, BD3, 10, direction);
    repeated(filer, BD3, 11, insertion);
    repeated(filer, BD, 40, width);
    repeated(filer, BD, 41, height);
    repeated(filer, BD, 42, extentsWidth);
    repeated(filer, BD, 43, extentsHeight);
    hasColumns = columns(filer) !== 0;
  }, embedded);
  if (hasColumns) filer.showAll([[101, "Embedded Object"], ...tags]);
}

export const MTEXT = entity("MTEXT", { number: 44 }, mtextData);
