import { dirname } from "node:path";
import { linkedFiles } from "../../../base/files.ts";
import { countsOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { blockUnits, withoutUnitsXdata } from "../../../formats/block-units.ts";
import { numberTag, stringTag, withTag } from "../../../formats/tags.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import type { Drawing } from "../../drawing.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { BLOCK_FLAGS, flagsOf, isXref, renameBlockDefinition } from "../../structure/blocks.ts";
import { setProps } from "../access.ts";
import { attributeDefinitions, isInsert } from "../entities/insert-placement.ts";
import { InvalidData } from "../errors.ts";
import { always, optional, repeated, required, subclass } from "../fields.ts";
import { derived, type Extras, flag, integer, name, point, text } from "../props.ts";
import { entityType, subjectOf } from "../registry.ts";
import type { Draft, Prop, Subject } from "../types.ts";
import { tableType } from "./table-type.ts";

const BEGIN_BODY = subclass("AcDbBlockBegin", {
  name: required(2),
  flags: required(70),
  base: required(10),
  nameAgain: optional(3),
  isUnloaded: optional(71),
  path: always(1, ""),
  description: optional(4, ""),
});
const BEGIN_PROPS = {
  name: name(2, { codes: [2, 3] }),
  base: point(10, { aliases: ["origin"] }),
  path: text(1, { kind: "other" }),
  description: text(4, { kind: "other" }),
  hasAttributes: flag(70, BLOCK_FLAGS.hasAttributes, { aliases: ["entities"] }),
};

entityType({
  dxf: "BLOCK",
  alias: "blockbegin",
  subclasses: [BEGIN_BODY],
  props: BEGIN_PROPS,
  madeFrom: "groups",
  unlisted: true,
});
entityType({ dxf: "ENDBLK", subclasses: [subclass("AcDbBlockEnd")], madeFrom: "groups", unlisted: true });

/** Exposes a property of a block's BLOCK record as a property of its BLOCK_RECORD. */
function ofBegin(propName: keyof typeof BEGIN_PROPS, extras?: Extras): Prop {
  const { type, kind, get } = BEGIN_PROPS[propName];
  const set = ({ drawing, afterwards }: Draft, value: string | Vec3): void => {
    afterwards.push((block) => setProps(drawing, drawing.blockBegin(block), { [propName]: value }));
  };
  const read = ({ drawing, record }: Subject) => get(subjectOf(drawing, drawing.blockBegin(record)));
  return derived(type, read, { kind, derived: false, set, ...extras });
}

export const xrefFile = (drawing: Drawing, block: DrawingRecord): string | undefined =>
  linkedFiles(dirname(drawing.path ?? "."), stringTag(drawing.blockBegin(block).tags, 1))[0];

const insertCounts = new WeakMap<Drawing, { revision: number; counts: Map<string, number> }>();

/** Counts the inserts of a block, in spaces and in other blocks. */
export function insertCount(drawing: Drawing, block: DrawingRecord): number {
  if (insertCounts.get(drawing)?.revision !== drawing.revision) {
    const inserts = drawing.records().filter(isInsert);
    const counts = countsOf(inserts.map((insert) => insert.name.toUpperCase()));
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
const FIELDS = {
  layout: optional(340),
  isExplodable: optional(280, 1),
  scalesEvenly: optional(281, 0),
  preview: repeated(310),
};

tableType("BLOCK_RECORD", FIELDS, {
  name: "block",
  madeFrom: "groups",
  props: {
    base: ofBegin("base", { activex: "Origin", aliases: ["origin", "basePoint"] }),
    description: ofBegin("description", { activex: "Comments" }),
    path: {
      ...PATH,
      set(draft, path: string) {
        if (path && !(draft.record && isXref(draft.drawing, draft.record)))
          throw new InvalidData(...messages().drawing.notXref);
        PATH.set?.(draft, path as never);
      },
    },
    status: derived("name", xrefStatus, { help: "of an xref: loaded, unloaded or filenotfound" }),
    overlay: derived("boolean", ({ drawing, record }) => (flagsOf(drawing, record) & BLOCK_FLAGS.overlay) !== 0),
    isXref: derived("boolean", ({ drawing, record }) => isXref(drawing, record), { activex: "IsXRef", quiet: true }),
    units: {
      ...integer(70, { activex: "Units", quiet: true }),
      get: ({ tags }) => blockUnits(tags),
      set(draft, units: number) {
        draft.tags = withoutUnitsXdata(draft.tags);
        draft.put(70, units);
      },
    },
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
  afterCopy({ drawing, record }) {
    const begin = drawing.blockBegin(record);
    drawing.update(begin, withTag(begin.tags, 70, flagsOf(drawing, record) & 15));
    renameBlockDefinition(drawing, record, record.name);
  },
});
