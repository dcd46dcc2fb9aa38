// Opens a DWG file of R13 to 2018 as far as its list of objects, without decoding them.
import { messages } from "../../base/messages/messages.ts";
import { R2004, R2007 } from "../versions.ts";
import { CodePage } from "./bits/code-page.ts";
import { readFlat } from "./container/flat.ts";
import { read2004 } from "./container/paged-2004.ts";
import { read2007 } from "./container/paged-2007.ts";
import { type Container, PROLOGUE, SECTIONS } from "./container/types.ts";
import { Damage } from "./damage.ts";
import { type DwgClass, readClasses } from "./sections/classes.ts";
import { type ObjectMap, readObjectMap } from "./sections/object-map.ts";
import type { Format } from "./sections/streams.ts";

export interface DwgFile extends Format, ObjectMap {
  readonly container: Container;
  readonly classes: readonly DwgClass[];
  /** The bytes that object offsets refer to: the section of objects, or before 2004 the whole file. */
  readonly data: Buffer;
}

/** Reads a DWG's sections. Pages that the `known` container has too are not decompressed again. */
function readContainer(bytes: Buffer, known?: Container): Container {
  const version = bytes.toString("latin1", 0, 6);
  if (version < R2004) return readFlat(bytes);
  return version === R2007 ? read2007(bytes, known) : read2004(bytes, known);
}

export function formatOf(prologue: Buffer): Format {
  return {
    version: prologue.toString("latin1", 0, 6),
    maintenance: prologue.readUInt8(PROLOGUE.maintenance),
    codePage: new CodePage(prologue.readUInt16LE(PROLOGUE.codePage)),
  };
}

/** Returns the data of a section that a drawing cannot be read without, or throws. */
export function requireSection({ sections }: Container, name: string): Buffer {
  const section = sections.get(name);
  if (!section || section.damage) throw new Damage(section?.damage ?? messages().dwg.missingSection(name));
  return section.data;
}

/** Opens a DWG, or throws `Damage` or `MalformedData`. Damage among the objects is only noted, in `Section.damage`. */
export function readDwgFile(bytes: Buffer, known?: Container): DwgFile {
  const container = readContainer(bytes, known);
  const format = formatOf(container.prologue);
  return {
    ...format,
    container,
    classes: readClasses(requireSection(container, SECTIONS.classes), format),
    ...readObjectMap(requireSection(container, SECTIONS.objectMap)),
    data: container.sections.get(SECTIONS.objects)?.data ?? requireSection(container, SECTIONS.objects),
  };
}
