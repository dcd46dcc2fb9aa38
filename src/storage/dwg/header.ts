// Builds the header and the small sections that hold a drawing's variables, for the DWG that is being written.
import { randomUUID } from "node:crypto";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { CUSTOM_PROPERTIES, isSummaryVariable, unpackProperties } from "../../drawing/variables/summary.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { SECTIONS } from "../../formats/dwg/container/types.ts";
import { type HeaderValue, headerFields } from "../../formats/dwg/sections/header.ts";
import { templateWith } from "../../formats/dwg/sections/minor.ts";
import { SUMMARY_TEXTS, writeSummary } from "../../formats/dwg/sections/summary.ts";
import type { TagValue } from "../../formats/tags.ts";
import { R2004 } from "../../formats/versions.ts";
import type { SavedRecords } from "./saved-records.ts";
import type { StoredObjects } from "./stored-objects.ts";
import { storeVariables, summaryOf } from "./variables.ts";

const JULIAN_DAY_OF_1970 = 2_440_588;
const DAY = 86_400_000;

/**
 * The index objects, from which a CAD program decides what to load of an xref. They bear the date of the save that made them, so
 * we date the file a second later, which marks them as out of date.
 */
const INDEX_TYPES = new Set(["LAYER_INDEX", "SPATIAL_INDEX"]);

/** Returns the variables to put into the file: those that changed, or for a new file all of them. */
export function variablesToStore({ drawing, view, kept }: SavedRecords): Map<string, TagValue> {
  const { variables } = drawing;
  const names = kept ? view.changedVariables : variables.names().filter((name) => variables.headerCode(name));
  return new Map(names.map((name) => [name, variables.get(name) ?? ""]));
}

/** Returns the variables that a new file must have, and that an old or minimal DXF may lack. */
function startingValues({ drawing }: SavedRecords): Map<string, TagValue> {
  const now = drawing.variables.number("TDCREATE") || JULIAN_DAY_OF_1970 + Date.now() / DAY;
  const first = (table: "STYLE" | "DIMSTYLE") =>
    (drawing.tableEntry(table, "Standard") ?? drawing.tableEntries(table).find(({ name }) => name))?.name ?? "";
  const guid = () => `{${randomUUID().toUpperCase()}}`;
  return new Map(
    Object.entries({
      ...{ CLAYER: "0", CELTYPE: "ByLayer", CMLSTYLE: "Standard" },
      ...{ TEXTSTYLE: first("STYLE"), DIMTXSTY: first("STYLE"), DIMSTYLE: first("DIMSTYLE") },
      ...{ TDUCREATE: now, TDUUPDATE: now, FINGERPRINTGUID: guid(), VERSIONGUID: guid() },
    }),
  );
}

/** Returns the handle for a header field that points at a table, a space, a linetype or a main dictionary. */
function pointerOf(name: string, saved: SavedRecords): string | undefined {
  const { drawing } = saved;
  const [, kind, key = ""] = /^(table|dictionary|linetype)(\w+)$/.exec(name) ?? [];
  if (name === "currentViewportRecord") return saved.firstViewportRecord;
  if (kind === "table") return saved.tableOf(key);
  if (kind === "linetype") return saved.handleOf("LTYPE", key);
  if (kind === "dictionary")
    return saved.record(dictionaryEntry(drawing, drawing.rootDictionary, key)?.handle ?? "")?.handle;
  return name === "modelSpace" || name === "paperSpace" || name === "rootDictionary" ? saved[name] : undefined;
}

/** Builds the header's values. Those that are not variables are kept from `original`, the DWG that was opened. */
export function headerOf(saved: SavedRecords, handleSeed: string, original?: StoredObjects): Map<string, HeaderValue> {
  const { drawing, kept, version } = saved;
  const header = new Map<string, HeaderValue>();
  for (const { name, code, usual } of headerFields(version)) {
    const stored = original?.header.get(name);
    const isHandle = code === "H3" || code === "H5";
    if (!isHandle) {
      if (typeof stored === typeof usual) header.set(name, stored as HeaderValue);
      continue;
    }
    const target = drawing.store.byHandle.get(String(stored));
    const stays = target ? saved.view.has(target) : kept?.find(String(stored)) !== undefined;
    header.set(name, pointerOf(name, saved) ?? (stays ? String(stored) : NO_HANDLE));
  }
  if (!original) storeVariables(header, startingValues(saved), saved);
  storeVariables(header, variablesToStore(saved), saved);
  if (drawing.objects().some(({ type }) => INDEX_TYPES.has(type))) {
    const later = drawing.variables.number("TDUUPDATE") + 1000 / DAY;
    storeVariables(header, new Map([["TDUUPDATE", later]]), saved);
  }
  return header.set("HANDSEED", handleSeed);
}

/** Builds the template and summary sections, if they are new or their variables have changed. */
export function variableSections(saved: SavedRecords, header: ReadonlyMap<string, HeaderValue>): Map<string, Buffer> {
  const { drawing, kept } = saved;
  const changed = [...variablesToStore(saved).keys()];
  const sections = new Map<string, Buffer>();
  const template = kept?.file.container.sections.get(SECTIONS.template);
  if (!kept || changed.includes("MEASUREMENT") || template?.damage) {
    const measurement = drawing.variables.number("MEASUREMENT");
    sections.set(SECTIONS.template, templateWith(measurement, saved, template?.damage ? undefined : template?.data));
  }
  const isSummaryStale = changed.some((name) => isSummaryVariable(name) || name === "HYPERLINKBASE");
  const isSummaryDamaged = kept?.file.container.sections.get(SECTIONS.summary)?.damage;
  if (saved.version >= R2004 && (!kept || isSummaryStale || isSummaryDamaged)) {
    const dates = ["TDINDWG", "TDUCREATE", "TDUUPDATE"].flatMap((name) => (header.get(name) ?? [0, 0]) as number[]);
    const summary = {
      texts: SUMMARY_TEXTS.map((name) => drawing.variables.string(name)),
      times: (kept && summaryOf(kept)?.times) ?? dates,
      properties: unpackProperties(drawing.variables.get(CUSTOM_PROPERTIES)),
    };
    sections.set(SECTIONS.summary, writeSummary(summary, saved));
  }
  return sections;
}
