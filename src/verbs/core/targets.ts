// Converts what a caller types (a path, handles, a selector, `$N`) to records, and records back to paths.

import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { nearestName } from "../../base/nearest.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace, isTableName } from "../../drawing/drawing.ts";
import { isPaperViewport } from "../../drawing/objects/entities/viewport.ts";
import { getProp, isXref, schemaNamed, schemaOf, typeNameOf } from "../../drawing/objects/index.ts";
import { layoutOf } from "../../drawing/objects/nongraphical/layout.ts";
import { kindNamed, parseSelector, type Selector, select } from "../../drawing/selectors/index.ts";
import { type Clause, parseTerms } from "../../drawing/selectors/parse.ts";
import { layoutNameOf } from "../../drawing/structure/layouts.ts";
import type { Scope } from "./verb.ts";

/** Maps each collection's path, without its slash, to the type of its members. */
export const COLLECTIONS: Readonly<Record<string, string>> = {
  layers: "layer",
  blocks: "block",
  linetypes: "linetype",
  textstyles: "textstyle",
  dimstyles: "dimstyle",
  layouts: "layout",
  xrefs: "xref",
  sysvars: "sysvar",
};

export interface Target {
  records: DrawingRecord[];
  /** Whether the caller named one record, as opposed to a search that happened to find one. */
  isSingle: boolean;
  /** Whether the selector matches everything of a type, with no condition. */
  isUnconditioned: boolean;
}

const HANDLES = /^[0-9a-f]+$/i;
const SEGMENT = /(?:\[(?:[^\]"']*(?:=\s*"(?:\\"|[^"])*"|=\s*'[^']*')\s*|[^\]]*)\]|[^/[])+|\[.*/g;
/** Matches a path with an index, such as `line[3]`, which counts from 1 in drawing order. */
const NUMBERED = /^(.+)\[\s*(\d+|last\(\))\s*\]$/i;
const notFound = (message: string, suggestion: string): CadproofError =>
  new CadproofError("not-found", message, suggestion);
const single = (record: DrawingRecord): Target => ({ records: [record], isSingle: true, isUnconditioned: false });

export const typeOf = (drawing: Drawing, record: DrawingRecord): string =>
  isXref(drawing, record) ? "xref" : typeNameOf(record);
const quoted = (name: string): string => (/[[\]"']|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '\\"')}"` : name);
export const namedPath = (type: string, name: string): string => `/${type}[@name=${quoted(name)}]`;

export function pathOf(drawing: Drawing, record: DrawingRecord): string {
  if (record === drawing.modelSpace) return "/model";
  if (isSpace(record)) return namedPath("layout", layoutNameOf(drawing, record) ?? record.name);
  const type = typeOf(drawing, record);
  if (Object.values(COLLECTIONS).includes(type)) return namedPath(type, String(getProp(drawing, record, "name")));
  const block = drawing.blockOf(record);
  return block ? `${pathOf(drawing, block)}/entity[@handle=${record.handle}]` : record.handle;
}

function byHandle(drawing: Drawing, handle: string): DrawingRecord {
  const record = drawing.record(handle);
  if (record) return record;
  throw notFound(...messages().verbs.noHandle(handle));
}

function byName(drawing: Drawing, type: string, name: string): DrawingRecord {
  const table = schemaNamed(type)?.dxf ?? "";
  const entry = isTableName(table) ? drawing.tableEntry(table, name) : undefined;
  if (entry) return entry;
  const all = select(drawing, type);
  const names = all.map((record) => String(getProp(drawing, record, "name")));
  const record = all[names.findIndex((own) => own.toUpperCase() === name.toUpperCase())];
  if (record) return record;
  const near = nearestName(name, names);
  const { noSuchName, didYouMean, listThem } = messages().verbs;
  throw notFound(noSuchName(type, name), near ? didYouMean(near) : listThem(type));
}

/**
 * Resolves a selector to a target. A clause on the space counts as a condition for one type such as `line`, but not for `entity`,
 * which would still match everything drawn there.
 */
function bySelector(drawing: Drawing, selector: Selector, isInSpace = false): Target {
  const narrows = ({ name, operator, value, quoted }: Clause, isOneType: boolean): boolean =>
    (isOneType || !/^(space|layout)$/i.test(name)) &&
    !(operator === "=" && !quoted && /^\*+$/.test(value)) &&
    !(operator === "~=" && !value);
  const isUnconditioned = selector.terms.some(({ kind, clauses }) => {
    const isOneType = kind.name !== "entity";
    return !(isOneType && isInSpace) && !clauses.some((clause) => narrows(clause, isOneType));
  });
  return { records: select(drawing, selector), isSingle: false, isUnconditioned };
}

/** Returns the block that holds the entities of a space, a layout or a block. */
export function containerOf(drawing: Drawing, record: DrawingRecord): DrawingRecord | undefined {
  if (record.type === "LAYOUT") return layoutOf(drawing, record).block;
  return record.type === "BLOCK_RECORD" ? record : undefined;
}

function bySegment(drawing: Drawing, segment: string, parent: Target | undefined, parentName: string): Target {
  const [, kind, place] = NUMBERED.exec(segment) ?? [];
  if (kind && place) {
    // A layout's main viewport, which shows the sheet itself, is left out of the numbering, since a drafter would not count it.
    const records = bySegment(drawing, kind, parent, "").records.filter(
      (each) => each.type !== "VIEWPORT" || !isPaperViewport(drawing, each),
    );
    const record = records[/^\d/.test(place) ? Number(place) - 1 : records.length - 1];
    if (record) return single(record);
    throw notFound(...messages().sets.noSuchPlace(segment, records.length));
  }
  const key = segment.toLowerCase();
  if (!parent && key === "model") return single(drawing.modelSpace);
  if (!parent && Object.hasOwn(COLLECTIONS, key)) return bySelector(drawing, parseSelector(COLLECTIONS[key]!));
  if (Object.hasOwn(COLLECTIONS, parentName) && !segment.includes("["))
    return single(byName(drawing, COLLECTIONS[parentName]!, segment));
  const [term, other] = parseTerms(segment);
  const [clause, second] = term!.clauses;
  const identity = !other && !second && clause?.operator === "=" ? clause.name.toLowerCase() : undefined;
  const type = term!.type.toLowerCase();
  if (identity === "name" && Object.values(COLLECTIONS).includes(type))
    return single(byName(drawing, type, clause!.value));
  const block = parent?.isSingle ? containerOf(drawing, parent.records[0]!) : undefined;
  if (identity === "handle" && HANDLES.test(clause!.value)) {
    const record = byHandle(drawing, clause!.value);
    const isOfType = type === "entity" || kindNamed(type).includes(record, drawing);
    if (isOfType && (!block || drawing.blockOf(record) === block)) return single(record);
    throw notFound(...messages().verbs.isElsewhere(record.handle, typeOf(drawing, record), pathOf(drawing, record)));
  }
  if (!block) return bySelector(drawing, parseSelector(segment));
  const { isUnconditioned, records } = bySelector(drawing, parseSelector(segment), isSpace(block));
  const found = isSpace(block) ? records : select(drawing, `${segment}[inBlock=*]`);
  return { records: found.filter((record) => drawing.blockOf(record) === block), isSingle: false, isUnconditioned };
}

function byPath(drawing: Drawing, path: string): Target {
  const segments = path.match(SEGMENT) ?? [];
  const [first = ""] = segments;
  if (!first.includes("[") && !["model", ...Object.keys(COLLECTIONS)].includes(first.toLowerCase())) {
    throw notFound(...messages().verbs.noPath(path, Object.keys(COLLECTIONS).join(", /")));
  }
  let target: Target | undefined;
  for (const [i, segment] of segments.entries())
    target = bySegment(drawing, segment, target, segments[i - 1]?.toLowerCase() ?? "");
  return target!;
}

function earlierResult({ results }: Scope, index: number): DrawingRecord[] {
  const records = results[index];
  if (!records) throw notFound(...messages().verbs.notAnEarlierResult(index));
  if (records.some((record) => record.erased)) throw notFound(...messages().verbs.resultRemoved(index));
  return records;
}

export function resolveTarget(scope: Scope, typed: string): Target {
  const { drawing } = scope;
  const text = typed.trim();
  const isReference = (part: string): boolean =>
    /^(\$\d+|\/[^,]*)$/.test(part) || (HANDLES.test(part) && !/^3dface$/i.test(part));
  const parts = text.startsWith("/") && !/\],\s*\//.test(text) ? [text] : text.split(/\s*[,;]\s*/);
  if (!(parts.length === 1 && text.startsWith("/")) && !parts.every(isReference))
    return bySelector(drawing, parseSelector(text));
  const targets = parts.map((part): Target => {
    if (part.startsWith("/")) return byPath(drawing, part);
    if (!part.startsWith("$")) return single(byHandle(drawing, part));
    const records = earlierResult(scope, Number(part.slice(1)));
    return { records, isSingle: records.length === 1, isUnconditioned: false };
  });
  if (targets.length === 1) return targets[0]!;
  const records = [...new Set(targets.flatMap((target) => target.records))];
  return { records, isSingle: false, isUnconditioned: targets.some((target) => target.isUnconditioned) };
}

/** Says which clause of a selector matched nothing, since a wrong name is the usual cause. */
export function whyEmpty(drawing: Drawing, text: string): string | undefined {
  if (/^\s*[/$]/.test(text)) return undefined;
  const [term, other] = parseSelector(text).terms;
  if (!term || other) return undefined;
  const { kind, clauses } = term;
  const written = clauses.map(({ name, operator, value }) => `[${name}${operator}${quoted(value)}]`);
  const kept = clauses.findIndex((_, i) => !select(drawing, kind.name + written.slice(0, i + 1).join("")).length);
  const clause = clauses[kept];
  const elsewhere =
    kind.isEntity && clause ? select(drawing, `entity${written.join("")}`).map((record) => typeNameOf(record)) : [];
  if (elsewhere.length) return messages().verbs.otherTypesMatch([...new Set(elsewhere)].join(", "), written.join(""));
  const before = select(drawing, kind.name + written.slice(0, Math.max(kept, 0)).join(""));
  if (!clause || !before.length) return messages().verbs.noneOfType(kind.name, kind.isEntity);
  const isNamed = /^(layer|name|space)$/i.test(clause.name);
  const holders = before.filter((record) => isNamed && schemaOf(record).props[clause.name.toLowerCase()]);
  const values = [...new Set(holders.map((record) => String(getProp(drawing, record, clause.name))))];
  const near = nearestName(clause.value, values);
  const { perhaps, theyHave } = messages().verbs;
  const listed = values.length ? theyHave(values.slice(0, 12).join(", "), values.length > 12 ? ", …" : "") : "";
  return messages().verbs.noneAfterCondition(before.length, written[kept], near ? perhaps(near) : listed);
}

/** Works like `resolveTarget`, but throws on no match, since changing or checking nothing must not look like success. */
export function requireTarget(scope: Scope, text: string): Target {
  const target = resolveTarget(scope, text);
  if (target.records.length) return target;
  const advice = whyEmpty(scope.drawing, text) ?? messages().verbs.tryWithQuery;
  throw new CadproofError("no-match", messages().verbs.nothingMatches(text), advice);
}

/** Resolves a target to entities. A space, layout or block stands for the entities in it. */
export function entitiesAt(scope: Scope, text: string): DrawingRecord[] {
  const { drawing } = scope;
  const entities = requireTarget(scope, text).records.flatMap((record) => {
    const block = containerOf(drawing, record);
    if (block || isMainEntity(record)) return block ? drawing.entities(block) : record;
    throw new CadproofError("wrong-type", ...messages().verbs.notAnEntity(pathOf(drawing, record)));
  });
  if (entities.length) return entities;
  throw new CadproofError("no-match", messages().verbs.hasNoEntities(text));
}
