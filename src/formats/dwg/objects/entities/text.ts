import type { Vec2, Vec3 } from "../../../../geometry/vector.ts";
import { pointTag, type Tags, tagIndex, tagValues, withTag, xdataIndex, xdataTags } from "../../../tags.ts";
import { commonEntityData } from "../common/entity.ts";
import { embeddedCommonData } from "../common/ownership.ts";
import { B, BD, BS, bytes, DD, RC, RD, RD2 } from "../filer/bit-codes.ts";
import { angle, fields } from "../filer/fields.ts";
import { type Filer, identical, releaseNumber } from "../filer/filer.ts";
import { entity } from "../layout.ts";
import type { ObjectContext } from "../types.ts";
import { mtextData } from "./mtext.ts";

/** A TEXT's flag bits from 2000 on. Each says that one field has its default value, and is not stored. */
const NO = {
  elevation: 1,
  alignment: 2,
  oblique: 4,
  rotation: 8,
  width: 16,
  generation: 32,
  horizontal: 64,
  vertical: 128,
};

/** Reads or writes a text's fields. Returns its vertical alignment, which a DXF has in another subclass (`verticalCode`). */
function textData(filer: Filer, verticalCode: number): number {
  filer.order("AcDbText 39 10 40 1 50 41 51 7 71 72 11 210");
  const insertion = filer.takePoint(10);
  const givenAlignment = (filer.take(11) ?? filer.recall("alignment") ?? RD2.empty) as Vec2 | Vec3;
  let vertical = filer.takeNumber(verticalCode);
  let horizontal = 0;
  let elevation = 0;
  let point: Vec2 | Vec3;
  let alignment: Vec2 | Vec3 = RD2.empty;
  if (filer.release < 2000) {
    elevation = filer.store(BD, insertion[2]);
    point = filer.store(RD2, insertion);
    alignment = filer.store(RD2, givenAlignment);
    horizontal = fields(
      filer,
      `extrusion 3BD 210?=0/0/1, thickness BD 39?, oblique ANGLE 51?, rotation ANGLE 50?, height BD 40,
       width factor BD 41?=1, text TV 1, generation BS 71?, horizontal alignment BS 72?`,
    );
    vertical = filer.store(BS, vertical);
  } else {
    const omitted = filer.choice(RC, "data flags", (original = 0xff) => {
      const isUsual = (code: number, usual: number) => Object.is(filer.peek(code) ?? usual, usual);
      const unaligned = identical([givenAlignment[0], givenAlignment[1]], RD2.empty);
      const usual = [Object.is(insertion[2], 0), unaligned, isUsual(51, 0), isUsual(50, 0), isUsual(41, 1)];
      usual.push(isUsual(71, 0), isUsual(72, 0), vertical === 0);
      return original & usual.reduce((sum, is, bit) => sum | (Number(is) << bit), 0);
    });
    if (!(omitted & NO.elevation)) elevation = filer.store(RD, insertion[2]);
    point = filer.store(RD2, insertion);
    if (!(omitted & NO.alignment)) {
      alignment = [filer.store(DD(point[0]), givenAlignment[0]), filer.store(DD(point[1]), givenAlignment[1])];
    }
    fields(filer, "extrusion BE 210?, thickness BT 39?");
    if (!(omitted & NO.oblique)) filer.showUnless(51, angle(filer, filer.takeNumber(51), "oblique", RD), 0);
    if (!(omitted & NO.rotation)) filer.showUnless(50, angle(filer, filer.takeNumber(50), "rotation", RD), 0);
    fields(filer, "height RD 40");
    if (omitted & NO.width) filer.take(41);
    else fields(filer, "width factor RD 41?=1");
    fields(filer, "text TV 1");
    if (!(omitted & NO.generation)) fields(filer, "generation BS 71?");
    if (!(omitted & NO.horizontal)) horizontal = fields(filer, "horizontal alignment BS 72?");
    if (!(omitted & NO.vertical)) vertical = filer.store(BS, vertical);
  }
  fields(filer, "style STYLE 7?=Standard");
  filer.show(10, [point[0], point[1], elevation]);
  if (horizontal || vertical) filer.show(11, [alignment[0], alignment[1], elevation]);
  else filer.remember("alignment", alignment);
  return vertical;
}

const text = entity("TEXT", { number: 1 }, (filer) => {
  const vertical = textData(filer, 73);
  filer.subclass("AcDbText");
  filer.showUnless(73, vertical, 0);
});

const SINGLE_LINE = 1;
const EMBEDDED = "Embedded Object";

/** Reads or writes the whole MTEXT that a multi-line attribute holds from 2018 on. */
function embeddedText(filer: Filer, source: Tags): Tags {
  embeddedCommonData(filer, commonEntityData);
  const tags = filer.aside(() => mtextData(filer), source).filter(([code]) => code !== 100);
  const annotative = filer.recall<Buffer>("annotative data") ?? Buffer.alloc(0);
  const size = filer.store(BS, annotative.length);
  filer.remember("annotative data", filer.store(bytes(size), annotative));
  if (size > 0) fields(filer, "application H, unknown BS");
  return tags;
}

function attribute(filer: Filer, isDefinition: boolean): void {
  const subclass = isDefinition ? "AcDbAttributeDefinition" : "AcDbAttribute";
  // The embedded MTEXT's tags are set aside first, since they reuse many of the attribute's own group codes.
  const embedded = filer.takeSection(101).slice(1);
  if (embedded.length > 0) filer.within(subclass, () => filer.ignore(71, 72, 11));
  const vertical = textData(filer, 74);
  filer.subclass(subclass);
  // The position lock is the last group 280, since a DXF from 2010 on has a version number in an earlier one.
  const locked = filer.takeLast(280) as number | undefined;
  fields(filer, "2010+ version RC 280~");
  filer.order("3 2 70 73 74");
  const several = isDefinition ? 4 : 2;
  const kind =
    filer.release < 2018
      ? SINGLE_LINE
      : filer.choice(RC, "attribute type", (original) => {
          if (embedded.length === 0) return original === 0 ? 0 : SINGLE_LINE;
          return original !== undefined && original > SINGLE_LINE ? original : several;
        });
  if (kind <= SINGLE_LINE && embedded.length > 0) filer.lose([101, EMBEDDED]);
  const lines = kind > SINGLE_LINE ? embeddedText(filer, embedded) : undefined;
  fields(filer, "tag TV 2, field length BS 73?, flags RC 70");
  filer.showUnless(74, vertical, 0);
  const lock = filer.release >= 2007 ? filer.store(B, locked ?? 0) : undefined;
  if (isDefinition) fields(filer, "2010+ definition version RC, prompt TV 3");
  filer.order();
  if (lock !== undefined) filer.show(280, lock);
  if (!lines) return;
  filer.showAll([[71, kind], [72, 0], [11, pointTag(lines, 10)], [101, EMBEDDED], ...lines]);
}

/** Flattens an attribute's embedded MTEXT for formats before 2018. Only a text of several lines counts as a loss. */
function withOneLine(tags: Tags, { version }: ObjectContext): Tags {
  const start = tagIndex(tags, 101);
  if (start < 0 || releaseNumber(version) >= 2018) return tags;
  const [own, embedded] = [tags.slice(0, start), tags.slice(start, xdataIndex(tags))];
  const content = [...tagValues(embedded, 3), ...tagValues(embedded, 1)].join("");
  const line = content.replace(/\\P|\n/g, " ");
  const marker = own.findLastIndex(([code]) => code === 100);
  const plain = own.filter(([code], index) => index < marker || ![71, 72, 11].includes(code));
  const isWhole = !/[\\\n{]/.test(content);
  return [...withTag(isWhole ? plain : own, 1, line), ...(isWhole ? [] : embedded), ...xdataTags(tags)];
}

export const TEXTS = [
  text,
  entity("ATTRIB", { number: 2, beforeWriting: withOneLine }, (filer) => attribute(filer, false)),
  entity("ATTDEF", { number: 3, beforeWriting: withOneLine }, (filer) => attribute(filer, true)),
];
