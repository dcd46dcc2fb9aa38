import { itemAt } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { type Drawing, isMainEntity, type TableName } from "../drawing/drawing.ts";
import { importModel } from "../drawing/objects/copy.ts";
import {
  getProp,
  InvalidData,
  insertCount,
  isXref,
  referencesTo,
  setProps,
  usersOf,
  withField,
} from "../drawing/objects/index.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { BLOCK_FLAGS, DEPENDENT_TABLES, dependentsOf } from "../drawing/structure/blocks.ts";
import { INSERTION_UNITS } from "../drawing/variables/units.ts";
import { isReferenceCode } from "../formats/group-codes.ts";
import { numberTag, type Tag, withoutTags, withTag } from "../formats/tags.ts";
import { R2007 } from "../formats/versions.ts";
import { vec3 } from "../geometry/vector.ts";
import { eraseEntities } from "./transform.ts";

/** How an xref's names are kept: `bind` turns its layer WALL into NAME$0$WALL, and `insert` merges it with our WALL. */
export type BindType = "bind" | "insert";

const LAYER_SETTINGS = ["color", "on", "frozen", "locked", "plot", "lineWeight"];

function freePrefix(drawing: Drawing, { name }: DrawingRecord): string {
  const names = DEPENDENT_TABLES.flatMap((table) =>
    drawing.tableEntries(table).map((entry) => entry.name.toUpperCase()),
  );
  let number = 0;
  while (names.some((each) => each.startsWith(`${name}$${number}$`.toUpperCase()))) number++;
  return `${name}$${number}$`;
}

/** Makes everything that used one record use another instead. */
function redirect(drawing: Drawing, from: DrawingRecord, to: DrawingRecord): void {
  for (const [user, index] of referencesTo(drawing, from.type, from.name))
    drawing.update(user, user.tags.with(index, [itemAt(user.tags, index)[0], to.name]));
  const isIt = ([code, value]: Tag): boolean => value === from.handle && isReferenceCode(code) && code !== 330;
  for (const user of drawing.records().filter(({ tags }) => tags.some(isIt))) {
    drawing.update(
      user,
      user.tags.map((tag) => (isIt(tag) ? [tag[0], to.handle] : tag)),
    );
  }
}

/** Makes an ordinary block of an xref. The xrefs of `source` itself should have been bound or detached. */
function bindDrawing(drawing: Drawing, xref: DrawingRecord, source: Drawing, type: BindType): void {
  const [dependents, begin] = [dependentsOf(drawing, xref), drawing.blockBegin(xref)];
  const prefix = type === "bind" ? freePrefix(drawing, xref) : "";
  if (!prefix && source.block(xref.name)) throw new InvalidData(...messages().drawing.blockInItself(xref.name));
  const own = new Set(drawing.tableEntries("LAYER"));
  for (const entity of drawing.entities(xref)) drawing.remove(entity);
  const base = vec3((source.variables.get("INSBASE") ?? []) as number[]);
  drawing.update(begin, withTag(withTag(withTag(withoutTags(begin.tags, 71), 70, 0), 1, ""), 10, base));
  if (drawing.version >= R2007) setProps(drawing, xref, { units: source.variables.number("INSUNITS") });
  importModel(drawing, source, xref, prefix);
  for (const dependent of dependents) {
    const bound = drawing.tableEntry(
      dependent.type as TableName,
      prefix + dependent.name.slice(xref.name.length + 1).replaceAll("|", "$"),
    );
    // The host's own settings for the xref's layers win over those in the xref's file.
    if (bound && dependent.type === "LAYER" && !own.has(bound)) {
      const settings = LAYER_SETTINGS.map((name) => [name, getProp(drawing, dependent, name)]);
      setProps(drawing, bound, Object.fromEntries(settings));
    }
    if (bound) redirect(drawing, dependent, bound);
    drawing.remove(dependent);
  }
}

/** The binding of an xref, as a generator. It yields each xref whose file it needs, and is resumed with that drawing. */
export type Binding = Generator<{ host: Drawing; xref: DrawingRecord }, void, Drawing>;

/** Binds an xref and those that it attaches, skipping overlays and any that lead back to an `outer` file. */
export function* binding(
  host: Drawing,
  xref: DrawingRecord,
  type: BindType = "bind",
  outer: readonly (string | undefined)[] = [],
): Binding {
  const source = yield { host, xref };
  const chain = [...outer, host.path];
  if (outer.length && chain.includes(source.path)) return detachXref(host, xref);
  const nested = source.tableEntries("BLOCK_RECORD").filter((block) => isXref(source, block));
  for (const inner of nested) {
    if (getProp(source, inner, "overlay") || !insertCount(source, inner)) detachXref(source, inner);
    else yield* binding(source, inner, type, chain);
  }
  // The host drawing also lists each nested xref under its own name, with no insert. Those entries are removed.
  for (const listed of nested.flatMap(({ name }) => host.block(name) ?? [])) {
    if (listed !== xref && isXref(host, listed) && !insertCount(host, listed)) detachXref(host, listed);
  }
  bindDrawing(host, xref, source, type);
}

/** Removes an xref with its inserts, and with the layers and styles that came with it. */
export function detachXref(drawing: Drawing, xref: DrawingRecord): void {
  eraseEntities(drawing, usersOf(drawing, xref).filter(isMainEntity));
  for (const record of [...dependentsOf(drawing, xref), xref]) drawing.remove(record);
}

/** Loads or unloads an xref. An unloaded one stays attached, and is not drawn. */
export function setXrefLoaded(drawing: Drawing, xref: DrawingRecord, isLoaded: boolean): void {
  const begin = drawing.blockBegin(xref);
  const flags = (numberTag(begin.tags, 70) & ~BLOCK_FLAGS.resolved) | (isLoaded ? BLOCK_FLAGS.resolved : 0);
  drawing.update(begin, withField(begin, 71, isLoaded ? undefined : 1, withTag(begin.tags, 70, flags)));
}

/** Returns how many of the host drawing's units one unit of `source` is, or 1 if either has no units. */
export function unitFactor(host: Drawing, source: Drawing): number {
  const [to, from] = [host, source].map(({ variables }) => INSERTION_UNITS[variables.number("INSUNITS")]?.millimetres);
  return to && from ? from / to : 1;
}
