// The DWG layouts of groups, multiline styles, draw order, clips, indexes and other objects of a few fields.
import { NO_HANDLE } from "../../bits/handles.ts";
import { BL, BS, PLAIN_HANDLE, SOFT } from "../filer/bit-codes.ts";
import { entryName, fields, list, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { missingEntry } from "../filer/refusal.ts";
import { object } from "../layout.ts";

const group = object("GROUP", { number: 72, numberedSince: 13 }, (filer) => {
  fields(filer, "AcDbGroup, description TV 300, is unnamed BS 70, is selectable BS 71=1");
  values(filer, "members BL", "member H 340");
});

const SPECIAL_LINETYPES: Readonly<Record<number, string>> = { 32767: "BYLAYER", 32766: "BYBLOCK" };

/** Reads or writes a multiline style's linetype, which before 2018 is stored as its index in the table. */
function linetypeByIndex(filer: Filer, given: string): string {
  const { context } = filer;
  const members = () => context.objectOf(context.tableOf("LTYPE") ?? NO_HANDLE)?.structure.members ?? [];
  const toIndex = (name: string) => {
    const special = Object.keys(SPECIAL_LINETYPES).find((key) => SPECIAL_LINETYPES[Number(key)] === name.toUpperCase());
    const index = special ? Number(special) : members().indexOf(context.handleOf("LTYPE", name) ?? "");
    if (index < 0) throw missingEntry("LTYPE", name);
    return index;
  };
  const toName = (index: number) =>
    SPECIAL_LINETYPES[index] ?? context.nameOf(members()[index] ?? NO_HANDLE) ?? "BYLAYER";
  return filer.converted(BS, "linetype index", given, toIndex, toName);
}

/** Swaps the pairs of flag bits that have opposite positions in a DWG and a DXF. */
const swapped = (flags: number): number =>
  [
    [1, 2],
    [32, 64],
    [512, 1024],
  ].reduce((sum, [a = 0, b = 0]) => (sum & ~(a | b)) | (flags & a ? b : 0) | (flags & b ? a : 0), flags);

const mlineStyle = object("MLINESTYLE", { number: 73, numberedSince: 13 }, (filer) => {
  filer.order("AcDbMlineStyle 2 70 3");
  fields(filer, "name TV 2, description TV 3");
  filer.show(70, swapped(filer.store(BS, swapped(filer.takeNumber(70)))));
  filer.order();
  fields(filer, "fill color CMC 62, start angle ANGLE 51=90, end angle ANGLE 52=90");
  const line = () => {
    fields(filer, "offset BD 49, color CMC 62");
    const given = filer.takeText(6, "BYLAYER");
    const name = filer.release >= 2018 ? entryName(filer, "LTYPE", given) : linetypeByIndex(filer, given);
    filer.show(
      6,
      name.replace(/^By(Layer|Block)$/, (special) => special.toUpperCase()),
    );
  };
  list(filer, "lines RC 71", line, { start: 49 });
});

type Rank = readonly [entity: string, rank: string];

/** The layout of a draw order. Entries left by erased entities have no tags, and are kept while the rest is unchanged. */
const drawOrder = object("SORTENTSTABLE", {}, (filer) => {
  fields(filer, "AcDbSortentsTable, block H 330");
  const isLive = ([entity]: Rank) => entity !== NO_HANDLE;
  const given = filer.takeAll<string>(331).map((entity): Rank => [entity, filer.takeText(5, NO_HANDLE)]);
  const original = filer.recall<Rank[]>("ranks");
  const ranks = original && String(original.filter(isLive)) === String(given) ? original : given;
  const stored: Rank[] = [];
  filer.repeat(filer.store(BL, ranks.length), (index) => {
    const [entity, rank] = ranks[index] ?? [NO_HANDLE, NO_HANDLE];
    stored.push([filer.store(SOFT, entity), filer.store(PLAIN_HANDLE, rank)]);
  });
  filer.remember("ranks", stored);
  for (const [entity, rank] of stored.filter(isLive)) {
    filer.show(331, entity);
    filer.show(5, rank);
  }
});

const spatialFilter = object("SPATIAL_FILTER", {}, (filer) => {
  fields(filer, "AcDbFilter, AcDbSpatialFilter");
  values(filer, "points BS 70", "point 2RD 10");
  fields(filer, "extrusion 3BD 210=0/0/1, origin 3BD 11, is enabled BS 71=1");
  if (fields(filer, "clips in front BS 72")) fields(filer, "front distance BD 40");
  if (fields(filer, "clips at back BS 73")) fields(filer, "back distance BD 41");
  times(filer, 24, "element of the two matrices BD 40");
});

const idBuffer = object("IDBUFFER", {}, (filer) => {
  fields(filer, "AcDbIdBuffer, unknown RC");
  values(filer, "objects BL", "object H 330");
});

const DAY = 86_400_000;

const layerIndex = object("LAYER_INDEX", {}, (filer) => {
  const time = filer.takeNumber(40);
  const day = filer.store(BL, Math.floor(time));
  const milliseconds = filer.store(BL, Math.round((time % 1) * DAY));
  filer.subclass("AcDbIndex");
  filer.show(40, day + milliseconds / DAY);
  filer.subclass("AcDbLayerIndex");
  const layer = () => {
    filer.order("8 360 90");
    fields(filer, "entity count BL 90, layer TV 8, entities H 360");
  };
  list(filer, "layers BL", layer, { start: 8 });
});

export const SMALL_OBJECTS = [
  layerIndex,
  group,
  mlineStyle,
  drawOrder,
  spatialFilter,
  idBuffer,
  object(
    "SCALE",
    {},
    "AcDbScale, flags BS 70, name TV 300, paper units BD 140=1, drawing units BD 141=1, is unit scale B 290",
  ),
  object("DBCOLOR", {}, "AcDbColor, color CMC 62"),
  object(
    "SUN",
    {},
    `AcDbSun, version BL 90=1, is on B 290, color CMC 63, intensity BD 40, has shadows B 291, julian day BL 91, time BL 92,
     daylight saving B 292, shadow type BL 70, shadow map size BS 71, shadow softness RC 280`,
  ),
];
