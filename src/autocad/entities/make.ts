import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isTableName } from "../../drawing/drawing.ts";
import { redraw } from "../../drawing/objects/capabilities.ts";
import { markerIndex } from "../../drawing/objects/fields.ts";
import { completeTags, InvalidData, schemaFor } from "../../drawing/objects/index.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../../drawing/structure/blocks.ts";
import { dictionaryEntries, isDictionary, setDictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { layoutNamed } from "../../drawing/structure/layouts.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  type Tag,
  type Tags,
  tagList,
  tagValue,
  withGroup,
  withTag,
} from "../../formats/tags.ts";
import { isValidTableName } from "../../lisp/library/strings.ts";
import type { Session } from "../session.ts";
import type { Definition } from "./groups.ts";
import { objectTags } from "./objects.ts";
import { storableTags } from "./shown.ts";
import { withApplications } from "./xdata.ts";

/** An entity that `entmake` has accepted, and that is not yet in the drawing. */
interface Piece {
  type: string;
  tags: Tags;
  parts: Piece[];
  space: DrawingRecord;
}

/** The result of `entmake`: the new record, the new block's name, or undefined while a sequence is unfinished. */
export type Made = DrawingRecord | string | undefined;

const PART_OF: Readonly<Record<string, string>> = { VERTEX: "POLYLINE", ATTRIB: "INSERT" };
/** The group codes of the handle and the space, which a new record gets from where it is put and not from the list. */
const PLACE_CODES = new Set([5, 67, 105, 410]);
const HAS_ATTRIBUTES = 2;

/** Removes the reactors and extension dictionary from a list, so that `entget` output can make an independent entity. */
function withoutTies(tags: Tags): Tags {
  return withGroup(withGroup(tags, "ACAD_REACTORS", []), "ACAD_XDICTIONARY", []);
}

/** Throws if a list's subclass markers are out of place, since AutoCAD reads newer types one subclass at a time. */
function requireOrder(type: string, tags: Tags): void {
  const schema = schemaFor(type, tags);
  if (schema?.category !== "entity" || !schema.needsMarkers) return;
  const [, own, ...later] = schema.subclasses;
  const before = tags.slice(0, Math.max(0, markerIndex(tags, own?.marker ?? "")));
  const early = before.find(([code]) => own?.fields.some((field) => field.code === code));
  if (own && early) throw new InvalidData(messages().autocad.beforeMarker(early[0], own.marker));
  if (own && markerIndex(tags, "AcDbEntity") > before.length && markerIndex(tags, own.marker) >= 0)
    throw new InvalidData(messages().autocad.markerOrder(own.marker));
  if (schema.objectName !== "AcDbAlignedDimension") return;
  const last = tags.slice(markerIndex(tags, later[0]?.marker ?? "") + 1);
  const stray = last.find(([code, value]) => code === 52 || value === "AcDbRotatedDimension");
  if (stray) throw new InvalidData(messages().autocad.notInAligned(`(${stray[0]} . ${stray[1]})`));
}

/** Adds an object. A new dictionary becomes the owner of those of its entries that have none. */
function addObject(drawing: Drawing, type: string, tags: Tags): DrawingRecord {
  const object = drawing.addObject(type, tags);
  for (const [key, entry] of isDictionary(object) ? dictionaryEntries(drawing, object) : [])
    if (!entry.parent && !drawing.ownerOf(entry)) setDictionaryEntry(drawing, object, key, entry);
  return object;
}

function spaceFor(drawing: Drawing, tags: Tags): DrawingRecord {
  const layout = tagValue(tags, 410) !== undefined && layoutNamed(drawing, stringTag(tags, 410));
  if (layout) return layout.block;
  const flag = tagValue(tags, 67);
  return flag === undefined ? drawing.currentSpace : flag === 1 ? drawing.paperSpace : drawing.modelSpace;
}

function insertsBlock(
  drawing: Drawing,
  pieces: readonly { type: string; tags: Tags }[],
  name: string,
  seen = new Set<DrawingRecord>(),
): boolean {
  return pieces.some(({ type, tags }) => {
    if (type !== "INSERT") return false;
    if (stringTag(tags, 2).toUpperCase() === name.toUpperCase()) return true;
    const block = drawing.block(stringTag(tags, 2));
    return (
      block !== undefined && !seen.has(block) && insertsBlock(drawing, drawing.entities(block), name, seen.add(block))
    );
  });
}

/** Implements `entmake`. A polyline, an insert with attributes or a block is added only with its closing record. */
export class EntityMaker {
  private readonly drawing: Drawing;
  private complex: Piece | undefined;
  private block: { header: Tags; pieces: Piece[] } | undefined;

  constructor(session: Session) {
    this.drawing = session.drawing;
    session.onFinish(() => {
      const begun = this.complex?.type ?? (this.block && "BLOCK");
      this.abandon();
      if (!begun) return;
      const message = messages().autocad.neverEnded(begun, begun === "BLOCK" ? "ENDBLK" : "SEQEND");
      session.reportError("silent-failure", message, messages().autocad.finishSequence);
    });
  }

  private abandon(): void {
    this.complex = undefined;
    this.block = undefined;
  }

  /** Cancels an unfinished block, as `(entmake)` does. An unfinished polyline or insert goes on waiting for its SEQEND. */
  cancelBlock(): void {
    if (this.block) this.abandon();
  }

  /** Makes one record, or throws `InvalidData` where AutoCAD returns nil. A refusal discards any unfinished sequence. */
  make(definition: Definition): Made {
    try {
      return this.accept(definition);
    } catch (error) {
      if (!isTableName(definition.type ?? "")) this.abandon();
      throw error;
    }
  }

  private accept({ type, isTypeLate, tags, xdata }: Definition): Made {
    const { drawing } = this;
    if (type === undefined) throw new InvalidData(messages().autocad.noType);
    if (isTypeLate) throw new InvalidData(messages().autocad.typeIsLate);
    if (type === "VIEWPORT") throw new InvalidData(messages().autocad.viewportCannotBeMade);
    if (type === "BLOCK_RECORD") throw new InvalidData(messages().autocad.blockRecordCannotBeMade);
    schemaFor(type, tags)?.checkEntmake?.(tags);
    requireOrder(type, tags);
    const { complex } = this;
    if (complex && type !== "SEQEND" && PART_OF[type] !== complex.type) {
      throw new InvalidData(messages().autocad.sequenceLost(complex.type));
    }
    if (type === "BLOCK") return this.beginBlock(tags);
    if (type === "ENDBLK") return this.endBlock();
    if (type === "SEQEND") return this.endSequence();
    const untied = withoutTies(tags);
    const ofObject = objectTags(type, untied);
    if (ofObject) return addObject(drawing, type, withApplications(drawing, ofObject, xdata));
    if (PART_OF[type] && !complex)
      throw new InvalidData(messages().autocad.mustFollow(type, type === "ATTRIB" ? "INSERT (66 . 1)" : "POLYLINE"));

    const extended = withApplications(drawing, [], xdata);
    const given: Tag[] = [[0, type]];
    for (const tag of storableTags(type, untied)) if (!PLACE_CODES.has(tag[0])) given.push(tag);
    const complete = completeTags(drawing, given);
    const whole = extended.length ? complete.concat(extended) : complete;
    if (isTableName(type)) return drawing.add(type, whole);
    const piece: Piece = { type, tags: whole, parts: [], space: spaceFor(drawing, tags) };
    if (complex) complex.parts.push(piece);
    else if (type === "POLYLINE" || (type === "INSERT" && numberTag(tags, 66) === 1)) this.complex = piece;
    else return this.place(piece);
  }

  private place(piece: Piece): DrawingRecord | undefined {
    if (!this.block) return this.commit(piece, piece.space);
    this.block.pieces.push(piece);
  }

  private commit({ type, tags, parts }: Piece, owner: DrawingRecord): DrawingRecord {
    const record = this.drawing.add(type, tags, owner);
    for (const part of parts) this.commit(part, record);
    redraw(this.drawing, record);
    return record;
  }

  private endSequence(): Made {
    const { complex } = this;
    if (!complex) throw new InvalidData(messages().autocad.noSequence);
    this.complex = undefined;
    if (complex.type === "POLYLINE" && complex.parts.length === 0) throw new InvalidData(messages().autocad.noVertex);
    const tags = tagList([100, "AcDbEntity"], [8, stringTag(complex.tags, 8, "0")]);
    complex.parts.push({ type: "SEQEND", tags, parts: [], space: complex.space });
    const record = this.place(complex);
    return record && this.drawing.children(record).at(-1);
  }

  private beginBlock(header: Tags): undefined {
    if (this.block) throw new InvalidData(messages().autocad.blockLost);
    const name = stringTag(header, 2);
    const anonymous = name.startsWith("*") && numberTag(header, 70) & BLOCK_FLAGS.anonymous;
    if (!anonymous && !isValidTableName(name)) throw new InvalidData(messages().autocad.invalidBlockName(name));
    if (tagValue(header, 10) === undefined) throw new InvalidData(messages().autocad.noBasePoint);
    this.block = { header, pieces: [] };
  }

  private endBlock(): string {
    const { drawing } = this;
    if (!this.block) throw new InvalidData(messages().autocad.noBlockOpen);
    const { header, pieces } = this.block;
    this.block = undefined;
    if (tagValue(header, 70) === undefined) throw new InvalidData(messages().autocad.noBlockFlags);
    const given = stringTag(header, 2);
    const name = given.startsWith("*") ? anonymousBlockName(drawing, "*U") : given;
    if (insertsBlock(drawing, pieces, name)) throw new InvalidData(messages().autocad.blockInItself(name));
    const attributes = pieces.some(({ type }) => type === "ATTDEF") ? HAS_ATTRIBUTES : 0;
    const flags = (given.startsWith("*") ? BLOCK_FLAGS.anonymous : 0) | attributes;
    const base = pointTag(header, 10);
    const block = drawing.block(name) ?? addBlock(drawing, name, { base, flags });
    const begin = drawing.blockBegin(block);
    drawing.update(begin, withTag(withTag(withTag(begin.tags, 10, base), 70, flags), 4, stringTag(header, 4)));
    for (const old of drawing.entities(block)) drawing.remove(old);
    for (const piece of pieces) this.commit(piece, block);
    return name;
  }
}
