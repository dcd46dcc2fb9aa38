// From 2010 on, a visual style is a list of properties, each followed by how it combines with the inherited one.
import { numberTag, type Tag, type Tags } from "../../../tags.ts";
import { B, BL } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

/** The fields of a visual style's properties in the 2010 format. */
const PROPERTIES = `lighting model BL 71=2, lighting quality BL 72=2, color mode BL 73, face modifiers BL 90,
  face opacity BD 40=0.6, specular level BD 41=30, face color CMC 63=7, edge model BL 74=1, edge styles BL 91=4,
  intersection color CMC 64=7, obscured color CMC 65=257, obscured linetype BL 75=1, intersection linetype BL 175=1,
  crease angle BD 42=1, edge modifiers BL 92, edge color CMC 66=7, edge opacity BD 43=1, edge width BL 76=1,
  overhang BL 77=6, jitter BL 78=2, silhouette color CMC 67=7, silhouette width BL 79=5, halo gap BL 170,
  isolines BL 171, hides precisely B 290, display styles BL 93=1, brightness BD 44, shadow type BL 173`.split(/,\s+/);

/** The visual style properties added in 2013, as bit codes with defaults. Each uses the group code of its type. */
const LATER_PROPERTIES =
  "B=1 B=1 B=0 B=0 B=0 B=0 B=0 B=0 B=0 BL=50 BD=0 BD=1 BL=0 CMC=18 BL=50 BL=3 CMC=5 B=0 BL=50 BL=50 BL=50 B=0 BL=50 CMC=256 BD=1 BL=2 TV=strokes_ogs.tif B=0 BD=1 BD=1";
const GROUP_OF_TYPE: Readonly<Record<string, number>> = { B: 290, BL: 90, BD: 40, CMC: 62, TV: 1 };

const GROUPS = PROPERTIES.map((property) => Number(/ (\d+)/.exec(property)?.[1]));
const PROPERTIES_OF_2013 = [
  ...PROPERTIES.map((property) => property.replace(/(\w+) \d+/, (_, type) => `${type} ${GROUP_OF_TYPE[type]}`)),
  ...LATER_PROPERTIES.split(" ").map((property) =>
    property.replace(/^(\w+)=/, (_, type) => `later ${type} ${GROUP_OF_TYPE[type]}=`),
  ),
];

const BEFORE_2010 = `lighting model BL 71=2, lighting quality BL 72=2, color mode BL 73, face opacity BD 40=-0.6,
  specular level BD 41=-30, 62=5, face color CMC 63=7, face modifiers BL 90, edge model BL 74=1, edge styles BL 91=4,
  intersection color CMC 64=7, obscured color CMC 65=257, obscured linetype BL 75=1, crease angle BD 42=1,
  edge modifiers BL 92, edge color CMC 66=7, edge opacity BD 43=1, edge width BS 76=1, overhang BS 77=6,
  jitter BL 78=2, silhouette color CMC 67=7, silhouette width BS 79=5, halo gap RC 170, isolines BS 171,
  hides precisely B 290, edge style applies BS 174, intersection linetype BS 175=1, display styles BL 93=1`;

const isColor = (code: number): boolean => code >= 62 && code <= 67;
const TRUE_COLOR = 358;

/** Returns a visual style property's tags under another group code. */
function regrouped(tags: Tags, group: number): Tags {
  return tags.map(([code, value]): Tag => [code === 176 ? code : code >= 420 ? group + TRUE_COLOR : group, value]);
}

/** The on/off bits in group 90 of opacity (40) and specular level (41). Before 2010, one that is off is stored as negative. */
const SWITCHES: Readonly<Record<number, number>> = { 40: 1, 41: 2 };

/** Splits a visual style's tags, of any version, into those of each property. */
function propertiesIn(tags: Tags): Tags[] {
  const ends = tags.flatMap(([code], index) => (code === 176 ? [index + 1] : []));
  if (ends.length > 0) return ends.map((end, index) => tags.slice(ends[index - 1] ?? 0, end));
  return GROUPS.map((group) =>
    tags
      .filter(([code]) => code === group || (isColor(group) && code === group + TRUE_COLOR))
      .map(([code, value]): Tag => [code, SWITCHES[code] ? Math.abs(value as number) : value]),
  );
}

function before2010(filer: Filer, given: Tags, internal: number): void {
  let source = given;
  if (given.some(([code]) => code === 176)) {
    const tags = propertiesIn(given).flatMap((property, index) => regrouped(property, GROUPS[index] ?? 0));
    const isOff = (code: number) => SWITCHES[code] && !(numberTag(tags, 90) & SWITCHES[code]);
    source = tags.map(([code, value]): Tag => [code, isOff(code) ? -value : value]);
  }
  const shown = filer.aside(() => {
    filer.order(
      "71 72 73 90 40 41 62 63 74 91 64 65 75 175 42 92 66 43 76 77 78 67 79 170 171 290 174 93 44 173 291 45",
    );
    // True colours are dropped silently before 2004, since losing them from a built-in style is no loss to the user.
    if (filer.release < 2004) filer.ignore(421, 422, 423, 424, 425);
    fields(filer, BEFORE_2010);
    filer.show(44, filer.store(BL, Math.round(filer.takeNumber(44))));
    fields(filer, "shadow type BL 173, 2007+ unknown BD 45, ..2004 45=0, is internal B 291");
  }, [...source, [291, internal]]);
  filer.showAll(shown);
}

/** Returns a visual style's tags for comparison. Its properties are left out, since their groups vary by version. */
const essentials = (tags: Tags): Tags => tags.filter(([code]) => code === 2 || code === 5 || code >= 1000);

export const VISUAL_STYLE = object("VISUALSTYLE", { essentials }, (filer) => {
  fields(filer, "AcDbVisualStyle, description TV 2, type BL 70");
  const internal = filer.takeNumber(291);
  filer.ignore(70, 177);
  const given = filer.takeRest().filter(([code]) => code !== 100);
  if (filer.release < 2010) return before2010(filer, given, internal);
  const properties = propertiesIn(given);
  const all = filer.release < 2013 ? PROPERTIES : PROPERTIES_OF_2013;
  fields(filer, "version BS=2");
  filer.show(177, filer.release < 2013 ? 2 : 3);
  filer.show(291, filer.store(B, internal));
  if (filer.release >= 2013) filer.show(70, all.length);
  for (const [index, property] of all.entries()) {
    const source = filer.reading ? [] : regrouped(properties[index] ?? [], Number(/ (\d+)/.exec(property)?.[1]));
    filer.showAll(filer.aside(() => [fields(filer, property), fields(filer, "operation BS 176=1")], source));
  }
});
