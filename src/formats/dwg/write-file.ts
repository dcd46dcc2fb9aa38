// Puts the sections of a DWG file together. Those that are not given are kept from the original, or made afresh.
import { packageVersion } from "../../base/package.ts";
import { R2000, R2004, R2007 } from "../versions.ts";
import { NO_HANDLE } from "./bits/handles.ts";
import { writeFlat } from "./container/flat.ts";
import { write2004 } from "./container/paged-2004.ts";
import { write2007 } from "./container/paged-2007.ts";
import { EMPTY_PREVIEW } from "./container/preview.ts";
import { type Container, PROLOGUE, SECTIONS } from "./container/types.ts";
import { formatOf } from "./file.ts";
import { type HeaderValues, writeHeader } from "./sections/header.ts";
import {
  applicationInfo,
  auxiliaryHeader,
  freeSpace,
  NO_DEPENDENCIES,
  REVISION_HISTORY,
  withHandleSeed,
} from "./sections/minor.ts";
import { writeObjectMap } from "./sections/object-map.ts";
import type { ObjectSection } from "./sections/objects.ts";

export interface FileParts {
  readonly prologue: Buffer;
  readonly header: HeaderValues;
  readonly objects: ObjectSection;
  /** Other sections that are new or have changed. */
  readonly sections: ReadonlyMap<string, Buffer>;
  /** The file that is being saved again, in the same version. */
  readonly original?: { readonly container: Container; readonly header: HeaderValues } | undefined;
}

/** The order of the sections in a file that AutoCAD writes. */
const USUAL_ORDER: readonly string[] = [
  ...[SECTIONS.summary, SECTIONS.preview, SECTIONS.macros, SECTIONS.application, SECTIONS.dependencies],
  ...[SECTIONS.dataStore, SECTIONS.revisionHistory, SECTIONS.objects, SECTIONS.freeSpace, SECTIONS.template],
  ...[SECTIONS.objectMap, SECTIONS.classes, SECTIONS.auxiliaryHeader, SECTIONS.header],
];
/** The sections that are dropped on saving, since they vouch for the file as its last program saved it. */
const DROPPED_ON_SAVE: readonly string[] = [SECTIONS.signature, SECTIONS.applicationHistory];
const SIGNED = 0x30;
/** The header fields whose handles the second file header repeats. */
const MAIN_HANDLES =
  `HANDSEED tableBLOCK_RECORD tableLAYER tableSTYLE tableLTYPE tableVIEW tableUCS tableVPORT tableAPPID
  tableDIMSTYLE tableVX rootDictionary dictionaryACAD_MLINESTYLE dictionaryACAD_GROUP`.split(/\s+/);

function sectionsOf({ prologue, header, objects, sections: given, original }: FileParts): Map<string, Buffer> {
  const format = formatOf(prologue);
  const seed = String(header.get("HANDSEED"));
  const dateOf = (name: string) => (header.get(name) ?? [0, 0]) as readonly number[];
  const fresh: [string, Buffer][] = [
    [SECTIONS.preview, EMPTY_PREVIEW],
    [SECTIONS.dependencies, NO_DEPENDENCIES],
    [SECTIONS.revisionHistory, REVISION_HISTORY],
    [SECTIONS.freeSpace, freeSpace(format, objects.handles.length, dateOf("TDUUPDATE"))],
    [SECTIONS.auxiliaryHeader, auxiliaryHeader(format, ["TDUCREATE", "TDUUPDATE"].flatMap(dateOf), seed)],
  ];
  const kept = [...(original?.container.sections ?? [])].flatMap(([name, { data, damage }]): [string, Buffer][] => {
    if (damage || DROPPED_ON_SAVE.includes(name)) return fresh.filter(([other]) => other === name);
    const isAuxiliary = name === SECTIONS.auxiliaryHeader;
    return [[name, isAuxiliary ? withHandleSeed(data, String(original?.header.get("HANDSEED")), seed) : data]];
  });
  const sections = new Map([...(original ? kept : fresh), ...given]);
  sections.set(SECTIONS.header, writeHeader(header, format)).set(SECTIONS.objects, objects.data);
  if (format.version < R2004) return sections;

  sections.set(SECTIONS.objectMap, writeObjectMap(objects));
  sections.set(SECTIONS.application, applicationInfo("cadproof", packageVersion()));
  const place = ([name]: [string, Buffer]) =>
    USUAL_ORDER.indexOf(USUAL_ORDER.includes(name) ? name : SECTIONS.dataStore);
  return new Map([...sections].sort((a, b) => place(a) - place(b)));
}

export function writeDwgFile(parts: FileParts): Buffer {
  const { version } = formatOf(parts.prologue);
  const prologue = Buffer.from(parts.prologue);
  const contents = { prologue, sections: sectionsOf(parts), original: parts.original?.container };
  if (version <= R2000) {
    const mainHandles = MAIN_HANDLES.map((name) => String(parts.header.get(name) ?? NO_HANDLE));
    return writeFlat({ ...contents, mainHandles, objectMap: (base) => writeObjectMap(parts.objects, base) });
  }
  prologue.fill(0, PROLOGUE.end).writeUInt8(prologue.readUInt8(PROLOGUE.security) & ~SIGNED, PROLOGUE.security);
  return version === R2007 ? write2007(contents) : write2004(contents);
}
