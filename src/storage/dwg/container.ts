// Puts encoded objects into a DWG file, with the sections that go around them.
import { R2007 } from "../../formats/versions.ts";
import { type DwgDocument, OBJECTS_SECTION } from "./document.ts";
import { acad, type Loose, wrap } from "./library.ts";

const CLASSES = "AcDb:Classes";
const TEMPLATE = "AcDb:Template";
const OBJECTS_SIGNATURE = Buffer.from([0xca, 0x0d, 0, 0]);
/** These describe the rest of the file, or hold positions in it. */
const ALWAYS_REWRITTEN = new Set(
  ["Header", "AuxHeader", "Handles", "ObjFreeSpace", "Preview", "AcDbObjects", "Signature"].map(
    (name) => `AcDb:${name}`,
  ),
);

/** The bytes of each object of a 2004 or later file: its size, its data and its checksum. */
export function storedObjectBytes(file: DwgDocument): Map<number, Uint8Array> {
  const { data } = file.section(OBJECTS_SECTION);
  const view = Buffer.from(data.buffer);
  const entries = [...file.stored].map(([handle, { offset }]) => {
    let [at, size] = [offset, 0];
    for (let shift = 0, more = true; more; shift += 15, at += 2) {
      size += (view.readUInt16LE(at) & 0x7fff) * 2 ** shift;
      more = view.readUInt16LE(at) >= 0x8000;
    }
    // From 2010 on, the size of the handle stream follows, seven bits to a byte.
    if (file.version > R2007) while (view[at++]! >= 0x80);
    return [handle, data.subarray(offset, at + size + 2)] as const;
  });
  return new Map(entries);
}

export interface Container {
  readonly document: Loose;
  readonly objects: ReadonlyMap<number, Uint8Array>;
  /** The file whose other sections are kept as they are. */
  readonly original?: DwgDocument;
  readonly classesChanged: boolean;
  readonly summaryChanged: boolean;
  /** Runs the library's header writer. */
  writeHeader(write: () => void): void;
}

export function assemble({
  document,
  objects,
  original,
  classesChanged,
  summaryChanged,
  writeHeader,
}: Container): Buffer {
  const kept = new Map(
    original
      ?.sectionNames()
      .filter((name) => !ALWAYS_REWRITTEN.has(name))
      .map((name) => [name, original.section(name)]),
  );
  if (classesChanged) kept.delete(CLASSES);
  if (summaryChanged) kept.delete("AcDb:SummaryInfo");
  if (original?.measurement !== document.header.measurementUnits) kept.delete(TEMPLATE);
  const handles = [...objects.keys()].sort((a, b) => a - b);
  const data = Buffer.concat([OBJECTS_SIGNATURE, ...handles.map((handle) => objects.get(handle)!)]);
  const keptSize = [...kept.values()].reduce((sum, { data, pageSize }) => sum + data.length + pageSize, 0);
  const output = new Uint8Array(2 * (data.length + keptSize) + 2 ** 20);

  const writer = new acad.DwgWriter(output, document);
  Object.assign(document, { updateImageReactors() {}, updateDxfClasses() {} });
  wrap(writer, "_writeHeader", (_, write) => writeHeader(write));
  wrap(writer, "_getFileHeaderWriter", (_, create) => {
    create();
    wrap(writer._fileHeaderWriter, "addSection", (_, add, name, ...fresh) => {
      const section = kept.get(name);
      kept.delete(name);
      return section ? add(name, section.data, section.compressed, section.pageSize) : add(name, ...fresh);
    });
  });
  writer._writeObjects = () => {
    for (const name of [...kept.keys()]) if (name !== TEMPLATE) writer._fileHeaderWriter.addSection(name);
    let offset = OBJECTS_SIGNATURE.length;
    for (const handle of handles) {
      writer._handlesMap.set(handle, offset);
      offset += objects.get(handle)!.length;
    }
    writer._fileHeaderWriter.addSection(OBJECTS_SECTION, new Uint8Array(data), true);
  };
  writer.write();
  return Buffer.from(output.subarray(0, writer.bytesWritten));
}
