// The DWG layout of DIMSTYLE. From 2000 on, a DXF leaves out each variable that has its imperial default.
import {
  numberTag,
  stringTag,
  type Tag,
  type Tags,
  tagValue,
  withoutTags,
  withTag,
  xdataIndex,
} from "../../../tags.ts";
import { B } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import { releaseNumber } from "../filer/filer.ts";
import { object } from "../layout.ts";
import type { ObjectContext } from "../types.ts";
import { entryHead } from "./entry.ts";

const SIZES = `DIMSCALE BD 40?=1, DIMASZ BD 41?=0.18, DIMEXO BD 42?=0.0625, DIMDLI BD 43?=0.38, DIMEXE BD 44?=0.18,
  DIMRND BD 45?, DIMDLE BD 46?, DIMTP BD 47?, DIMTM BD 48?`;
const TEXT_SIZES = `DIMTXT BD 140?=0.18, DIMCEN BD 141?=0.09, DIMTSZ BD 142?, DIMALTF BD 143?=25.4, DIMLFAC BD 144?=1,
  DIMTVP BD 145?, DIMTFAC BD 146?=1, DIMGAP BD 147?=0.09`;
const SWITCHES = "DIMTOL B 71?, DIMLIM B 72?, DIMTIH B 73?=1, DIMTOH B 74?=1, DIMSE1 B 75?, DIMSE2 B 76?";
const PLACING = "DIMTOFL B 172?, DIMSAH B 173?, DIMTIX B 174?, DIMSOXD B 175?";
const COLORS = "DIMCLRD CMC 176?=0, DIMCLRE CMC 177?=0, DIMCLRT CMC 178?=0";
const DECIMALS = "DIMDEC BS 271?=4, DIMTDEC BS 272?=4, DIMALTU BS 273?=2, DIMALTTD BS 274?=2";

const UP_TO_R14 =
  `${SWITCHES}, DIMALT B 170?, ${PLACING}, DIMALTD RC 171?=2, DIMZIN RC 78?, DIMSD1 B 281?, DIMSD2 B 282?,
  DIMTOLJ RC 283?=1, DIMJUST RC 280?, DIMFIT RC 287?=3, DIMUPT B 288?, DIMTZIN RC 284?, DIMALTZ RC 285?,
  DIMALTTZ RC 286?, DIMTAD RC 77?, DIMUNIT BS 270?=2, DIMAUNIT BS 275?, ${DECIMALS}, ${SIZES}, ${TEXT_SIZES},
  DIMPOST TV 3?, DIMAPOST TV 4?, DIMBLK TV 5?, DIMBLK1 TV 6?, DIMBLK2 TV 7?, ${COLORS}`.replaceAll("?", "");

const FROM_2000 = `DIMPOST TV 3?, DIMAPOST TV 4?, ${SIZES}, 2007+ DIMFXL BD 49?=1,
  2007+ DIMJOGANG BD 50?=0.7853981633974483, 2007+ DIMTFILL BS 69?, 2007+ DIMTFILLCLR CMC 70?=0, ${SWITCHES},
  DIMTAD BS 77?, DIMZIN BS 78?, DIMAZIN BS 79?, 2007+ DIMARCSYM BS 90?, ${TEXT_SIZES}, DIMALTRND BD 148?, DIMALT B 170?,
  DIMALTD BS 171?=2, ${PLACING}, ${COLORS}, DIMADEC BS 179?, ${DECIMALS}, DIMAUNIT BS 275?, DIMFRAC BS 276?,
  DIMLUNIT BS 277?=2, DIMDSEP BS 278?=46, DIMTMOVE BS 279?, DIMJUST BS 280?, DIMSD1 B 281?, DIMSD2 B 282?,
  DIMTOLJ BS 283?=1, DIMTZIN BS 284?, DIMALTZ BS 285?, DIMALTTZ BS 286?, DIMUPT B 288?, DIMATFIT BS 289?=3,
  2007+ DIMFXLON B 290?, 2010+ DIMTXTDIRECTION B 295?, 2010+ DIMALTMZF BD=100, 2010+ DIMALTMZS TV, 2010+ DIMMZF BD=100,
  2010+ DIMMZS TV, DIMLWD BS 371?=-2, DIMLWE BS 372?=-2`;

const POINTERS = `DIMTXSTY H 340, 2000+ DIMLDRBLK H 341?, 2000+ DIMBLK H 342?, 2000+ DIMBLK1 H 343?, 2000+ DIMBLK2 H 344?,
  2007+ DIMLTYPE H 345?, 2007+ DIMLTEX1 H 346?, 2007+ DIMLTEX2 H 347?`;

/** The group codes of the arrowhead blocks: by name up to R14, and by handle since. */
const ARROWS = [
  [5, 342],
  [6, 343],
  [7, 344],
] as const;
const LINETYPE_CODES = [345, 346, 347];
/** The DIMLUNIT value for each value of the older DIMUNIT, whose 6 and 7 mean fractions that are not stacked. */
const LINEAR_UNITS = [2, 1, 2, 3, 4, 5, 4, 5, 6];
const [NOT_STACKED, BEST_FIT] = [2, 3];

/** Converts the dimension variables that the 2000 format replaced to the new ones, unless the tags have those already. */
function withNewVariables(tags: Tags, context: ObjectContext): Tags {
  const [unit, fit] = [numberTag(tags, 270, 2), numberTag(tags, 287, BEST_FIT)];
  const added: Tag[] = [
    [277, LINEAR_UNITS[unit] ?? 2],
    [289, Math.min(fit, BEST_FIT)],
    [279, Math.max(fit - BEST_FIT, 0)],
  ];
  if (unit === 6 || unit === 7) added.push([276, NOT_STACKED]);
  const replaced = [270, 287];
  for (const [nameCode, code] of ARROWS) {
    const name = stringTag(tags, nameCode);
    const block = name && (context.handleOf("BLOCK_RECORD", name) ?? context.handleOf("BLOCK_RECORD", `_${name}`));
    if (block) added.push([code, block]);
    if (block) replaced.push(nameCode);
  }
  const missing = added.filter(([code]) => tagValue(tags, code) === undefined);
  return withoutTags(tags.toSpliced(xdataIndex(tags), 0, ...missing), ...replaced);
}

function withOldVariables(tags: Tags, context: ObjectContext): Tags {
  let old = tags;
  const [units, moves] = [tagValue(tags, 277) as number | undefined, numberTag(tags, 279)];
  const isFlat = numberTag(tags, 276) === NOT_STACKED;
  if (units !== undefined)
    old = withTag(old, 270, isFlat ? LINEAR_UNITS.lastIndexOf(units) : LINEAR_UNITS.indexOf(units, 1));
  if (moves || tagValue(tags, 289) !== undefined)
    old = withTag(old, 287, moves ? BEST_FIT + moves : numberTag(tags, 289));
  for (const [nameCode, code] of ARROWS) {
    const name = context.nameOf(stringTag(tags, code));
    if (name) old = withoutTags(withTag(old, nameCode, name), code);
  }
  return withoutTags(old, 277, 276, 279, 289).filter(
    ([code, value]) => !(code === 278 && value === 46) && !((code === 371 || code === 372) && value === -2),
  );
}

function beforeWriting(given: Tags, context: ObjectContext): Tags {
  const release = releaseNumber(context.version);
  const isUsualLinetype = ([code, value]: Tag) =>
    LINETYPE_CODES.includes(code) && value === context.handleOf("LTYPE", "ByBlock");
  const tags = release < 2007 ? given.filter((tag) => !isUsualLinetype(tag)) : given;
  return release < 2000 ? withOldVariables(tags, context) : withNewVariables(tags, context);
}

/** The exceptions to sorting a dimension style's groups by code: up to R14, sizes precede switches, and 340 precedes 275. */
const R14_RANKS = new Map([
  ...[71, 72, 73, 74, 75, 76, 77, 78].map((code) => [code, code + 80] as const),
  [340, 274.5],
]);

export const DIMSTYLE = object("DIMSTYLE", { number: 69, beforeWriting }, (filer) => {
  const given = filer.takeNumber(70);
  const dependence = entryHead(filer, "AcDbDimStyleTableRecord", given);
  const variables = filer.aside(() => {
    fields(filer, filer.release < 2000 ? UP_TO_R14 : FROM_2000);
    fields(filer, POINTERS);
  });

  filer.show(70, dependence | filer.store(B, given & 1));
  const rank = ([code]: Tag) => (filer.release < 2000 && R14_RANKS.get(code)) || code;
  filer.showAll(variables.toSorted((a, b) => rank(a) - rank(b)));
});
