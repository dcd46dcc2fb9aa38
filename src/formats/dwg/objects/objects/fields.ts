import { type Tags, withoutTags } from "../../../tags.ts";
import { VALUE_PIECES, value } from "../common/value.ts";
import { BL } from "../filer/bit-codes.ts";
import { joinPieces, longText } from "../filer/chunks.ts";
import { fields, list, values } from "../filer/fields.ts";
import { object } from "../layout.ts";

/** Returns a FIELD's tags for comparison, without the flags, counts and empty values' types that vary by version. */
const essentials = (tags: Tags): Tags =>
  withoutTags(joinPieces(tags, { ...VALUE_PIECES, 3: 2, 9: 301 }), 90, 91, 93, 98);

const field = object("FIELD", { essentials }, (filer) => {
  // The values' tags are set aside, since they reuse the field's codes. Its own value is first in a DWG, last in a DXF.
  const result = filer.takeSection(7);
  const others = filer.takeSection(6);
  fields(filer, "AcDbField, evaluator TV 1");
  longText(filer, 2, 3);
  values(filer, "children BL 90", "child H 360");
  values(filer, "objects BL 97", "object H 331");
  fields(
    filer,
    `..2004 format TV 4~, evaluation options BL 91=63, filing options BL 92, state BL 94, evaluation status BL 95=1,
     error code BL 96, error message TV 300`,
  );
  const shownResult = filer.aside(() => {
    filer.take(7);
    filer.show(7, "ACFD_FIELD_VALUE");
    value(filer);
    const { length } = longText(filer, 301, 9);
    filer.show(
      98,
      filer.choice(BL, `length of ${length}`, (original) => original ?? length),
    );
  }, result);
  filer.ignore(93);
  const other = () => {
    fields(filer, "key TV 6");
    value(filer);
  };
  let count = 0;
  const shownOthers = filer.aside(() => {
    count = list(filer, "values BL", other, { start: 6 });
  }, others);
  filer.showAll([[93, count], ...shownOthers]);
  filer.showAll(shownResult);
});

const fieldList = object("FIELDLIST", {}, (filer) => {
  filer.subclass("AcDbIdSet");
  values(filer, "fields BL 90", "field H 330");
  fields(filer, "unknown B, AcDbFieldList");
});

export const FIELDS = [field, fieldList];
