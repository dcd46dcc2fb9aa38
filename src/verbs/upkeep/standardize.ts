// Edits a drawing to match a template's standard.
import { CadproofError } from "../../base/errors.ts";
import { groupBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { readTable } from "../../base/table.ts";
import { regenerateStyle } from "../../drawing/dimensions/dimension.ts";
import { type Drawing, type DrawingRecord, isTableName } from "../../drawing/drawing.ts";
import { importNamed } from "../../drawing/objects/copy.ts";
import { getProp, isReserved, pointersOf, setProps, typeNameOf } from "../../drawing/objects/index.ts";
import { bigFontUses, giveBigFont } from "../../drawing/structure/big-fonts.ts";
import { mergeEntries } from "../../editing/upkeep/merge-entries.ts";
import { purgeEntries } from "../../editing/upkeep/purge.ts";
import { DEFAULT_LIMIT, rounded, tally } from "../core/nodes.ts";
import type { Values } from "../core/props.ts";
import type { Reply } from "../core/reply.ts";
import type { Scope } from "../core/verb.ts";
import { applyProps } from "../parts/setting.ts";
import { textOf } from "../sheets/cell-values.ts";
import {
  type Departures,
  departuresOf,
  describeDepartures,
  openTemplate,
  STANDARD_PROPS,
  STANDARD_TABLES,
} from "./standards.ts";

export const STANDARDIZE_PROPS = {
  ...STANDARD_PROPS,
  map: {
    type: "string",
    help: "a table of old names and the template's names, and optionally layer, textstyle or dimstyle. An old name may hold *; a full name comes first, then the first pattern that fits",
  },
  encoding: { type: "string", help: "of the map, if it cannot be told" },
} as const;

interface Mapping {
  /** The old name, which may hold the wildcard `*`. */
  from: string;
  /** The template's entry that the old name is mapped to. */
  model: DrawingRecord;
}

async function readMappings(path: string, template: Drawing, encoding?: string): Promise<Mapping[]> {
  const words = messages().sets;
  const { header, rows } = await readTable(path, { encoding });
  const modelsOf = (name: string, type = ""): DrawingRecord[] =>
    STANDARD_TABLES.flatMap((table) => template.tableEntry(table, name) ?? []).filter((model) =>
      [typeNameOf(model), ""].includes(type.toLowerCase()),
    );
  // If the first row already names an entry of the template, the table has no header and that row is a mapping.
  const first = modelsOf(header[1] ?? "").length > 0 ? [{ line: 1, cells: header }] : [];
  const targets = new Map<string, DrawingRecord>();
  return [...first, ...rows].flatMap(({ line, cells }) => {
    const [from = "", to = "", third = ""] = cells.map(textOf);
    const models = modelsOf(to, /^(layer|textstyle|dimstyle)$/i.test(third) ? third : "");
    if (!from || !to) throw new CadproofError("bad-table", words.halfMapping(path, line));
    if (models.length === 0) throw new CadproofError("bad-table", ...words.notInTemplate(path, line, to));
    return models.map((model) => {
      const key = `${model.type} ${from.toUpperCase()}`;
      if ((targets.get(key) ?? model) !== model)
        throw new CadproofError("bad-table", words.mappedTwice(path, line, from));
      targets.set(key, model);
      return { from, model };
    });
  });
}

const patternOf = (from: string): RegExp =>
  new RegExp(`^${from.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replaceAll("*", ".*")}$`, "i");
const isHidden = (drawing: Drawing, layer: DrawingRecord): boolean =>
  layer.type === "LAYER" && Boolean(getProp(drawing, layer, "frozen") || getProp(drawing, layer, "off"));

/** Applies the name mappings. A full name wins over a pattern, and a pattern matches only names that the template lacks. */
function applyMappings(drawing: Drawing, template: Drawing, mappings: readonly Mapping[]): object[] {
  const foreign = departuresOf(drawing, template, false).foreign;
  const chosen = new Map<DrawingRecord, DrawingRecord>();
  for (const { from, model } of mappings) {
    const entry = isTableName(model.type) && !from.includes("|") ? drawing.tableEntry(model.type, from) : undefined;
    if (entry && from.toUpperCase() !== model.name.toUpperCase()) chosen.set(entry, model);
  }
  for (const { from, model } of mappings.filter(({ from }) => from.includes("*"))) {
    const pattern = patternOf(from);
    for (const entry of foreign)
      if (entry.type === model.type && !chosen.has(entry) && pattern.test(entry.name)) chosen.set(entry, model);
  }
  const chained = [...chosen.values()].find((model) =>
    [...chosen.keys()].some(({ type, name }) => type === model.type && name.toUpperCase() === model.name.toUpperCase()),
  );
  if (chained) throw new CadproofError("bad-table", messages().sets.mappedOnward(chained.name));
  const merges = new Map<DrawingRecord, DrawingRecord>();
  const account = [...chosen].map(([entry, model]) => {
    const mapped = { type: typeNameOf(entry), from: entry.name, to: model.name };
    const isFree = isTableName(entry.type) && !drawing.tableEntry(entry.type, model.name);
    // The entry is renamed where possible, which keeps a layer's state, in viewports too. Otherwise it is merged.
    const [heir] = isFree && !isReserved(entry) ? [] : importNamed(drawing, template, [model]);
    if (heir) merges.set(entry, heir);
    else setProps(drawing, entry, { name: model.name });
    const changesVisibility = heir && isHidden(drawing, entry) !== isHidden(drawing, heir);
    return { ...mapped, ...(changesVisibility && { nowShown: isHidden(drawing, entry) }) };
  });
  mergeEntries(drawing, merges);
  for (const { type, name } of merges.values()) if (type === "DIMSTYLE") regenerateStyle(drawing, name);
  return groupBy(account, ({ type, to, nowShown }) => [type, to, nowShown].join()).map((alike) => ({
    ...alike[0],
    from: alike.map(({ from }) => from),
  }));
}

const described = (entry: DrawingRecord): string => `${typeNameOf(entry)} ${entry.name}`;

/** Describes how an entry will change, such as "layer WALL: color 3 → 1". Call it before the change is made. */
function describedChange(drawing: Drawing, { entry, wanted }: Departures["differing"][number]): string {
  const changes = Object.entries(wanted).map(
    ([prop, value]) => `${prop} ${rounded(getProp(drawing, entry, prop))} → ${rounded(value)}`,
  );
  return `${described(entry)}: ${changes.join(", ")}`;
}

/** Makes the template's current layer and styles current in place of foreign ones, which could not be purged otherwise. */
function useTemplatesCurrent(drawing: Drawing, template: Drawing, foreign: ReadonlySet<DrawingRecord>): void {
  for (const table of STANDARD_TABLES) {
    const [own, model] = [drawing, template].map((each) =>
      each.tableEntries(table).find((entry) => getProp(each, entry, "current")),
    );
    const [heir] = own && model && foreign.has(own) ? importNamed(drawing, template, [model]) : [];
    if (heir && !isHidden(drawing, heir)) setProps(drawing, heir, { current: true });
  }
}

export async function standardize(scope: Scope, values: Values<typeof STANDARDIZE_PROPS>): Promise<Reply> {
  const { against, map, byLayer, encoding } = values;
  const { drawing, session } = scope;
  const template = await openTemplate(scope, against);
  const mappings = map ? await readMappings(session.allowedPath(map), template, encoding) : [];
  const mapped = applyMappings(drawing, template, mappings);
  const { differing, overriding } = departuresOf(drawing, template, byLayer);
  const mended = differing.map((each) => describedChange(drawing, each));
  for (const { entry, model, wanted } of differing) {
    const needed = pointersOf(template, model).flatMap(({ kind, target }) =>
      target && kind !== "owner" && isTableName(target.type) ? target : [],
    );
    importNamed(drawing, template, needed);
    applyProps(drawing, [entry], wanted);
  }
  for (const [entity, props] of overriding)
    setProps(drawing, entity, Object.fromEntries(props.map((name) => [name, "ByLayer"])));
  const bigFontsKept = [...bigFontUses(drawing)].flatMap(([style, characters]) => {
    const model = style && template.tableEntry("STYLE", style.name);
    if (!model || getProp(template, model, "bigFont")) return [];
    giveBigFont(drawing, style, characters);
    return getProp(drawing, style, "bigFont") ? style.name : [];
  });
  const foreign = new Set(departuresOf(drawing, template, false).foreign);
  useTemplatesCurrent(drawing, template, foreign);
  const purged = drawing.dropped.length > 0 ? [] : purgeEntries(drawing, (entry) => foreign.has(entry));
  const left = departuresOf(drawing, template, byLayer);
  const remaining = describeDepartures(drawing, left);
  const choices = STANDARD_TABLES.flatMap((table) => {
    const example = left.foreign.find(({ type }) => type === table);
    return example ? [[typeNameOf(example), template.tableEntries(table).map(({ name }) => name)]] : [];
  });
  return {
    result: remaining.length === 0 ? "PASS" : "FAIL",
    remaining: remaining.slice(0, DEFAULT_LIMIT),
    ...(remaining.length > 0 && { note: messages().sets.stillNotStandard, templateHas: Object.fromEntries(choices) }),
    mapped,
    mended,
    madeByLayer: tally([...overriding.values()].flat()),
    bigFontsKept,
    purged: purged.map(described),
  };
}
