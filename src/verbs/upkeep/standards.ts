// Finds how a drawing departs from a template: in its layers, its text and dimension styles, and its use of ByLayer.
import { groupedBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../../drawing/drawing.ts";
import { getProp, isReserved, isXref, type PropValue, schemaOf, typeNameOf } from "../../drawing/objects/index.ts";
import { BY_LAYER } from "../../drawing/objects/values.ts";
import { textStyleOf } from "../../drawing/shapes/text-placement.ts";
import { bigFontUses } from "../../drawing/structure/big-fonts.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { numberTag, stringTag, tagValue } from "../../formats/tags.ts";
import { openDrawing } from "../../storage/open.ts";
import { choiceAdvice, usage } from "../core/arguments.ts";
import { rounded } from "../core/nodes.ts";
import type { Scope } from "../core/verb.ts";

export const STANDARD_PROPS = {
  against: { type: "string", required: true, aliases: ["template"], help: "a template drawing" },
  byLayer: {
    type: "any",
    help: "what entities must take from their layer: true (default), false, or some of color,linetype,lineWeight",
  },
} as const;

export const STANDARD_TABLES = ["LAYER", "STYLE", "DIMSTYLE"] as const;

/** The props that must match the template. A layer's state, such as frozen, is not part of a standard. */
const COMPARED: Readonly<Record<string, readonly string[]>> = {
  LAYER: ["color", "linetype", "lineWeight", "plot", "transparency"],
  STYLE: ["font", "bigFont", "height", "widthFactor", "oblique"],
};

const LOOKS = ["color", "linetype", "lineWeight"];
const GREY_INDEXES = [8, 9, 250, 251, 252, 253, 254, 255];
const SHOWN_HANDLES = 5;

type Wanted = Record<string, PropValue>;

export interface Departures {
  /** Entries that the template does not have. */
  foreign: DrawingRecord[];
  differing: { entry: DrawingRecord; model: DrawingRecord; wanted: Wanted }[];
  /** Entities that are not ByLayer, each with the props that override its layer. */
  overriding: Map<DrawingRecord, string[]>;
}

export const openTemplate = ({ session }: Scope, path: string): Promise<Drawing> =>
  openDrawing(session.allowedPath(path));

/** Whether the standard applies to an entry. It does not to an xref's, to hidden ones or to Defpoints. */
const isOwn = ({ name }: DrawingRecord): boolean => name !== "" && !/[|*]|^defpoints$/i.test(name);

const comparable = (value: PropValue): string =>
  JSON.stringify(rounded(value))
    .toUpperCase()
    .replace(/\.SHX"$/, '"');

function wantedProps(drawing: Drawing, entry: DrawingRecord, template: Drawing, model: DrawingRecord): Wanted {
  const names = COMPARED[entry.type] ?? Object.keys(schemaOf(entry).props).filter((name) => name.startsWith("dim"));
  const pairs = names.map((name) => [name, getProp(template, model, name)] as const);
  return Object.fromEntries(
    pairs.filter(([name, value]) => value !== null && comparable(value) !== comparable(getProp(drawing, entry, name))),
  );
}

/** Whether an entity is a white or grey fill, which masks or shades. In its layer's colour it would hide the lines on it. */
function isShading({ type, tags }: DrawingRecord): boolean {
  const isWide = type.endsWith("POLYLINE") && numberTag(tags, 43) + numberTag(tags, 40) > 0;
  const isFill = isWide || type === "SOLID" || type === "TRACE" || (type === "HATCH" && numberTag(tags, 70) === 1);
  const rgb = numberTag(tags, 420, -1);
  return isFill && (rgb < 0 ? GREY_INDEXES.includes(numberTag(tags, 62)) : rgb > 0 && rgb % 0x010101 === 0);
}

/** Lists an entity's props that are not ByLayer. Inside a block ByBlock is allowed too, since symbols rely on it. */
function ownLooks(entity: DrawingRecord, mayBeByBlock: boolean): string[] {
  const { tags } = entity;
  const allowed = <Value>(byLayer: Value, byBlock: Value): Value[] => (mayBeByBlock ? [byLayer, byBlock] : [byLayer]);
  return [
    (!allowed(BY_LAYER, 0).includes(numberTag(tags, 62, BY_LAYER)) || tagValue(tags, 420) !== undefined) &&
      !isShading(entity) &&
      "color",
    !allowed("BYLAYER", "BYBLOCK").includes(stringTag(tags, 6, "BYLAYER").toUpperCase()) && "linetype",
    !allowed(-1, -2).includes(numberTag(tags, 370, -1)) && "lineWeight",
  ].filter((name) => name !== false);
}

function propsByLayer(given: unknown = true): readonly string[] {
  if (/^(true|false)$/i.test(String(given))) return /^true$/i.test(String(given)) ? LOOKS : [];
  return String(given)
    .split(/\s*[,，]\s*/)
    .map((name) => {
      const prop = LOOKS.find((each) => each.toLowerCase() === name.toLowerCase());
      if (prop) return prop;
      throw usage(messages().verbs.noProp("byLayer", name), choiceAdvice(name, LOOKS));
    });
}

function overriding(drawing: Drawing, checked: readonly string[]): Map<DrawingRecord, string[]> {
  // The blocks of dimensions and tables are skipped, since they get their appearance from styles.
  const blocks = drawing
    .tableEntries("BLOCK_RECORD")
    .filter((block) => !isDimensionBlock(block) && !/^\*T|\|/i.test(block.name) && !isXref(drawing, block));
  const attributesOf = (entity: DrawingRecord) => drawing.subEntities(entity).filter(({ type }) => type === "ATTRIB");
  const looks = blocks.flatMap((block) => {
    const isNested = (entity: DrawingRecord): boolean => !isSpace(block) || !isMainEntity(entity);
    const checkedLooks = (entity: DrawingRecord) =>
      ownLooks(entity, isNested(entity)).filter((name) => checked.includes(name));
    const entities = drawing.entities(block).flatMap((entity) => [entity, ...attributesOf(entity)]);
    return entities.map((entity) => [entity, checkedLooks(entity)] as const);
  });
  return new Map(looks.filter(([, props]) => props.length > 0));
}

/** Finds a drawing's departures from a template. Lacking one of the template's entries is not a departure. */
export function departuresOf(drawing: Drawing, template: Drawing, byLayer?: unknown): Departures {
  const checked = propsByLayer(byLayer);
  const overrides = checked.length > 0 ? overriding(drawing, checked) : new Map();
  const departures: Departures = { foreign: [], differing: [], overriding: overrides };
  let needBigFont: ReturnType<typeof bigFontUses> | undefined;
  for (const table of STANDARD_TABLES) {
    for (const entry of drawing.tableEntries(table).filter(isOwn)) {
      const model = template.tableEntry(table, entry.name);
      const wanted = model ? wantedProps(drawing, entry, template, model) : {};
      // The style's big font is kept, or its Chinese text would show as question marks.
      if (model && wanted.bigFont === "" && textStyleOf(template, model.name).font.isShx) {
        needBigFont ??= bigFontUses(drawing);
        if (needBigFont.has(entry)) delete wanted.bigFont;
      }
      if (model && Object.keys(wanted).length > 0) departures.differing.push({ entry, model, wanted });
      if (!model && !isReserved(entry) && !(table === "DIMSTYLE" && /^standard$/i.test(entry.name)))
        departures.foreign.push(entry);
    }
  }
  return departures;
}

/** Describes departures: a line for each kind of foreign name, each entry that differs, and each prop that is not ByLayer. */
export function describeDepartures(drawing: Drawing, { foreign, differing, overriding: own }: Departures): object[] {
  const overrides = [...own].flatMap(([entity, props]) => props.map((prop) => ({ entity, prop })));
  const isInBlock = (entity: DrawingRecord) => [drawing.blockOf(entity)].some((block) => block && !isSpace(block));
  return [
    ...[...groupedBy(foreign, typeNameOf)].map(([type, entries]) => ({
      rule: "not-in-template",
      type,
      names: entries.map(({ name }) => name),
    })),
    ...differing.map(({ entry, wanted }) => ({
      rule: "differs",
      type: typeNameOf(entry),
      name: entry.name,
      expected: wanted,
      actual: Object.fromEntries(Object.keys(wanted).map((prop) => [prop, getProp(drawing, entry, prop)])),
    })),
    ...[...groupedBy(overrides, ({ prop }) => prop)].map(([prop, found]) => ({
      rule: "not-bylayer",
      prop,
      count: found.length,
      inBlocks: found.filter(({ entity }) => isInBlock(entity)).length,
      examples: found.slice(0, SHOWN_HANDLES).map(({ entity }) => entity.handle),
    })),
  ];
}
