import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { numberTag, stringTag } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { BLOCK_FLAGS } from "../structure/blocks.ts";
import { entity } from "./common.ts";
import { Draft } from "./draft.ts";
import { always, InvalidData, optional, repeated, required, subclass } from "./fields.ts";
import { attributeDefinitions } from "./insert.ts";
import { derived, type Extras, flag, integer, name, point, text } from "./props.ts";
import { tableRecord } from "./tables.ts";
import type { Prop, Subject, TypeSchema } from "./types.ts";

const BEGIN = entity(
  "BLOCK",
  [
    subclass(
      "AcDbBlockBegin",
      required(2),
      required(70),
      required(10),
      optional(3),
      optional(71),
      always(1, ""),
      optional(4, ""),
    ),
  ],
  {
    name: name(2, { codes: [2, 3] }),
    base: point(10, { aliases: ["origin"] }),
    path: text(1, { kind: "other" }),
    description: text(4, { kind: "other" }),
    hasAttributes: flag(70, BLOCK_FLAGS.hasAttributes, { aliases: ["entities"] }),
  },
);

/** A property of the BLOCK record, shown as one of the block. */
function ofBegin(propName: string, extras?: Extras): Prop {
  const prop = BEGIN.props[propName]!;
  const get = ({ drawing, record }: Subject) => {
    const begin = drawing.blockBegin(record);
    return prop.get({ drawing, record: begin, schema: BEGIN, tags: begin.tags });
  };
  const set = ({ drawing, afterwards }: Draft, value: string | Vec3): void => {
    afterwards.push((block) => {
      const begin = drawing.blockBegin(block);
      const draft = new Draft(drawing, BEGIN, begin.tags, begin);
      prop.set!(draft, value as never);
      drawing.update(begin, draft.tags);
    });
  };
  return derived(prop.type, get, { kind: prop.kind, derived: false, set, ...extras });
}

const flagsOf = (drawing: Drawing, block: DrawingRecord): number => numberTag(drawing.blockBegin(block).tags, 70);

export const isXref = (drawing: Drawing, block: DrawingRecord): boolean =>
  block.type === "BLOCK_RECORD" && (flagsOf(drawing, block) & (BLOCK_FLAGS.xref | BLOCK_FLAGS.overlay)) !== 0;

/** The file of an xref. As in AutoCAD, one that is not at its saved path is looked for beside the drawing. */
export function xrefFile(drawing: Drawing, block: DrawingRecord): string | undefined {
  const saved = stringTag(drawing.blockBegin(block).tags, 1).replaceAll("\\", "/");
  const folder = drawing.path ? dirname(drawing.path) : ".";
  return saved
    ? [saved, basename(saved)].map((path) => resolve(folder, path)).find((path) => existsSync(path))
    : undefined;
}

const insertCounts = new WeakMap<Drawing, { revision: number; counts: Map<string, number> }>();

/** How many inserts, in spaces and in other blocks, show a block. */
export function insertCount(drawing: Drawing, block: DrawingRecord): number {
  if (insertCounts.get(drawing)?.revision !== drawing.revision) {
    const counts = new Map<string, number>();
    for (const insert of drawing.records().filter(({ type }) => type === "INSERT")) {
      const key = insert.name.toUpperCase();
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    insertCounts.set(drawing, { revision: drawing.revision, counts });
  }
  return insertCounts.get(drawing)!.counts.get(block.name.toUpperCase()) ?? 0;
}

function xrefStatus({ drawing, record }: Subject): string | null {
  if (!isXref(drawing, record)) return null;
  if (!xrefFile(drawing, record)) return "filenotfound";
  return numberTag(drawing.blockBegin(record).tags, 71) ? "unloaded" : "loaded";
}

const PATH = ofBegin("path", { activex: "Path" });

const BLOCK_RECORD = tableRecord(
  "BLOCK_RECORD",
  "block",
  [optional(340), optional(280, 1), optional(281, 0), repeated(310)],
  {
    base: ofBegin("base", { activex: "Origin", aliases: ["origin", "basePoint"] }),
    description: ofBegin("description", { activex: "Comments" }),
    path: {
      ...PATH,
      set(draft, path: string) {
        if (path && !(draft.record && isXref(draft.drawing, draft.record)))
          throw new InvalidData("Only an xref has a path.");
        PATH.set!(draft, path as never);
      },
    },
    status: derived("name", xrefStatus, { help: "of an xref: loaded, unloaded or filenotfound" }),
    overlay: derived("boolean", ({ drawing, record }) => (flagsOf(drawing, record) & BLOCK_FLAGS.overlay) !== 0),
    isXref: derived("boolean", ({ drawing, record }) => isXref(drawing, record), { activex: "IsXRef", quiet: true }),
    units: integer(70, { activex: "Units", quiet: true }),
    explodable: flag(280, 1, { activex: "Explodable" }),
    entities: derived("integer", ({ drawing, record }) => drawing.entities(record).length, {
      derived: false,
      aliases: ["contents"],
    }),
    inserts: derived("integer", ({ drawing, record }) => insertCount(drawing, record)),
    attributes: derived("names", ({ drawing, record }) =>
      attributeDefinitions(drawing, drawing.block(record.name) ?? record).map((definition) => definition.name),
    ),
  },
);

export const BLOCK_TYPES: readonly TypeSchema[] = [
  BLOCK_RECORD,
  BEGIN,
  entity("ENDBLK", [subclass("AcDbBlockEnd")], {}),
];
