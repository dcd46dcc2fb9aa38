// Writes a drawing as a DWG. In its own version, only what changed is encoded, and all else keeps its bits.
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { SavedView } from "../../drawing/records/saved-view.ts";
import { CodePage } from "../../formats/dwg/bits/code-page.ts";
import { handleOf } from "../../formats/dwg/bits/handles.ts";
import { MalformedData } from "../../formats/dwg/bits/malformed.ts";
import { SECTIONS } from "../../formats/dwg/container/types.ts";
import { clauseOf, Damage } from "../../formats/dwg/damage.ts";
import { formatOf } from "../../formats/dwg/file.ts";
import { encodeObject } from "../../formats/dwg/objects/codec.ts";
import { writeClasses } from "../../formats/dwg/sections/classes.ts";
import { writeDataStore } from "../../formats/dwg/sections/data-store.ts";
import { newPrologue } from "../../formats/dwg/sections/minor.ts";
import { NO_OBJECTS, withChanges } from "../../formats/dwg/sections/objects.ts";
import { writeDwgFile } from "../../formats/dwg/write-file.ts";
import { R2000, R2004, RELEASES } from "../../formats/versions.ts";
import type { Written } from "../dxf/write.ts";
import { leftovers } from "../leftovers.ts";
import { Losses } from "../losses.ts";
import { changesOf, settleImplied } from "./changes.ts";
import { checkRecords, checkVariables, reopen } from "./check.ts";
import { ClassList } from "./classes.ts";
import { Encoder } from "./encode.ts";
import { addSequenceEnds, updateViewportTable } from "./extras.ts";
import { headerOf, variableSections } from "./header.ts";
import { SavedRecords } from "./saved-records.ts";
import { DwgSource } from "./source.ts";
import type { StoredObjects } from "./stored-objects.ts";

export interface WrittenDwg extends Written {
  /** The objects of the new file, as they were read back for checking. */
  readonly objects: StoredObjects;
}

/** Returns the version to write by default: a DWG's own, or else that of the drawing's header, but at least 2000. */
function usualVersion({ origin, version }: Drawing): string {
  if (origin instanceof DwgSource) return origin.objects.version;
  return version >= R2000 && version in RELEASES ? version : R2000;
}

/** Writes a drawing as a DWG. The result has been read back and compared with the drawing. */
export function writeDwg(drawing: Drawing, version = usualVersion(drawing)): WrittenDwg {
  try {
    // If a record turns out to be unwritable, others may already point at it, so the file is written again without it.
    const unwritable = new Map<DrawingRecord, string>();
    for (;;) {
      const written = new DwgWriter(drawing, version, unwritable).write();
      if (written) return written;
    }
  } catch (error) {
    const isUnsound = error instanceof Damage || error instanceof MalformedData;
    if (!isUnsound && !(error instanceof CadproofError && error.code === "dwg_cannot_hold")) throw error;
    throw new CadproofError("unsound-dwg", ...messages().dwg.unsound(clauseOf(error)));
  }
}

class DwgWriter {
  private readonly source: DwgSource | undefined;
  /** The objects of the source file, if it is saved in its own version. */
  private readonly kept: StoredObjects | undefined;
  private readonly view: SavedView;
  private readonly prologue: Buffer;
  private readonly classes: ClassList;
  private readonly saved: SavedRecords;
  private readonly losses = new Losses();
  private handleSeed: bigint;

  constructor(
    private readonly drawing: Drawing,
    version: string,
    private readonly unwritable: Map<DrawingRecord, string>,
  ) {
    this.source = drawing.origin instanceof DwgSource ? drawing.origin : undefined;
    this.kept = this.source?.objects.version === version ? this.source.objects : undefined;
    this.view = new SavedView(drawing);
    const codePage = CodePage.named(drawing.variables.string("DWGCODEPAGE"));
    this.prologue = this.kept?.file.container.prologue ?? newPrologue(version, codePage);
    this.classes = new ClassList(drawing, this.source?.objects.file.classes ?? [], version);
    this.saved = new SavedRecords(drawing, this.view, formatOf(this.prologue), this.classes, this.kept);
    this.handleSeed = drawing.store.handleSeed;
  }

  /** Writes the file. Returns undefined if more records were found to be unwritable, so that it must be tried again. */
  write(): WrittenDwg | undefined {
    const { source, kept, saved, losses, unwritable } = this;
    const { version } = saved;
    if (source && kept && this.view.isUnchanged) return { bytes: source.bytes, version, losses: [], objects: kept };
    const encoder = this.encodeObjects();
    for (const [record, reason] of encoder.unwritable) {
      if (isEssential(this.drawing, record)) throw new Damage(`${record.type} ${record.handle}: ${reason}`);
      unwritable.set(record, reason);
    }
    if (encoder.unwritable.size > 0) return undefined;
    for (const [record, reason] of unwritable) losses.add(record, reason);

    const isDamaged = Boolean(kept && source?.damage.length);
    const objects = withChanges(kept?.file ?? NO_OBJECTS, encoder.objects, version, isDamaged);
    const header = headerOf(saved, handleOf(this.handleSeed), source?.objects);
    const sections = new Map([...this.carriedSections(), ...variableSections(saved, header)]);
    const classes = this.classes.toWrite(kept?.file.classes);
    if (classes) sections.set(SECTIONS.classes, writeClasses(classes, saved));
    if (saved.storedData) sections.set(SECTIONS.dataStore, writeDataStore(saved.storedData));
    const original = kept && { container: kept.file.container, header: kept.header };
    const bytes = writeDwgFile({ prologue: this.prologue, header, objects, sections, original });

    const reopened = reopen(bytes, objects, saved);
    checkRecords(reopened, saved, encoder, losses);
    checkVariables(reopened, saved, losses);
    return { bytes, version, losses: losses.list(), keepsEntities: losses.keepsEntities, objects: reopened };
  }

  private encodeObjects(): Encoder {
    const { drawing, source, kept, saved, view, unwritable } = this;
    const omitted = [...unwritable.keys(), ...(kept ? [] : leftovers(drawing))];
    if (omitted.length > 0) view.omitWithObjects(omitted);
    const changes = source && kept && changesOf(drawing, view, source, settleImplied(drawing, view, source));
    const all = changes ? [] : drawing.records().filter((record) => view.has(record));
    const newHandle = () => handleOf(this.handleSeed++);
    addSequenceEnds(saved, changes ? new Set([...changes.edited, ...changes.relinked]) : all, newHandle);
    const encoder = new Encoder(saved, source, this.losses);
    for (const handle of updateViewportTable(saved, newHandle)) encoder.objects.set(handle, undefined);
    if (changes) encoder.encodeChanges(changes);
    for (const record of all) encoder.encode(record);
    for (const [handle, object] of saved.extras) {
      encoder.objects.set(handle, encodeObject(object, saved, { original: kept?.find(handle) }));
    }
    return encoder;
  }

  /** Lists the source's sections that can be copied into the new file, and notes the others as losses. */
  private carriedSections(): [string, Buffer][] {
    const { source, kept, saved, losses } = this;
    const sections = source?.objects.file.container.sections;
    if (!source || !sections) return [];
    losses.note(...source.damage);
    if (sections.get(SECTIONS.signature)?.data.length) losses.note(messages().dwg.signatureLost);
    if (kept) return [];
    if (sections.has(SECTIONS.macros) && saved.version < R2004) losses.note(messages().dwg.macrosLost);
    return [SECTIONS.preview, SECTIONS.macros].flatMap((name): [string, Buffer][] => {
      const section = sections.get(name);
      return section && !section.damage ? [[name, section.data]] : [];
    });
  }
}

function isEssential(drawing: Drawing, record: DrawingRecord): boolean {
  const { type } = record;
  return (
    type === "TABLE" || type === "BLOCK" || type === "ENDBLK" || isSpace(record) || record === drawing.rootDictionary
  );
}
