// The classes section, which declares the object types that have no fixed number: DWG specification chapter 10.
import { FIRST_CLASS_NUMBER } from "../../group-codes.ts";
import { R2004 } from "../../versions.ts";
import { sentinelPair } from "../container/sentinels.ts";
import { SECTIONS } from "../container/types.ts";
import { closeStreams, type Format, newStreams, openStreams, readText, writeText } from "./streams.ts";

export interface DwgClass {
  /** The type number of the class's objects, from 500 on. */
  readonly number: number;
  /** Flags that say what a CAD program may do to the class's objects if their application is missing. */
  readonly proxyFlags: number;
  readonly application: string;
  readonly cppName: string;
  readonly dxfName: string;
  readonly wasProxy: boolean;
  readonly isEntity: boolean;
  /** How many objects the class has. It and `versions` are stored from 2004 on. */
  readonly instanceCount: number;
  /** The release and maintenance number that wrote the class's objects, and two numbers of unknown meaning. */
  readonly versions: readonly number[];
}

const SENTINELS = sentinelPair("8da1c4b8c4a9f8c5c0dcf45fe7cfb68a");
const [ENTITY_CLASS, OBJECT_CLASS] = [0x1f2, 0x1f3];
const VERSION_FIELDS = 4;
/** The fewest bits that a class takes. Anything shorter at the end of the section is padding. */
const SMALLEST_CLASS_BITS = 32;

export function readClasses(section: Buffer, format: Format): DwgClass[] {
  const { data, strings } = openStreams(section, SENTINELS, format, SECTIONS.classes);
  const isCounted = format.version >= R2004;
  let count = Number.POSITIVE_INFINITY;
  if (isCounted) {
    count = data.bitLong() - FIRST_CLASS_NUMBER + 1;
    data.bit();
  }
  const classes: DwgClass[] = [];
  while (classes.length < count && data.remaining >= SMALLEST_CLASS_BITS) {
    classes.push({
      number: data.bitShort(),
      proxyFlags: data.bitShort() & 0xffff,
      application: readText(strings, format),
      cppName: readText(strings, format),
      dxfName: readText(strings, format),
      wasProxy: data.bit() === 1,
      isEntity: data.bitShort() === ENTITY_CLASS,
      instanceCount: isCounted ? data.bitLong() : 0,
      versions: Array.from({ length: isCounted ? VERSION_FIELDS : 0 }, () => data.bitLong()),
    });
  }
  return classes;
}

export function writeClasses(classes: readonly DwgClass[], format: Format): Buffer {
  const streams = newStreams(format);
  const { data, strings } = streams;
  const isCounted = format.version >= R2004;
  if (isCounted) {
    data.bitLong(classes.at(-1)?.number ?? FIRST_CLASS_NUMBER - 1);
    data.bit(true);
  }
  for (const each of classes) {
    data.bitShort(each.number);
    data.bitShort(each.proxyFlags);
    for (const text of [each.application, each.cppName, each.dxfName]) writeText(strings, text, format);
    data.bit(each.wasProxy);
    data.bitShort(each.isEntity ? ENTITY_CLASS : OBJECT_CLASS);
    if (!isCounted) continue;
    data.bitLong(each.instanceCount);
    for (let index = 0; index < VERSION_FIELDS; index++) data.bitLong(each.versions[index] ?? 0);
  }
  return Buffer.concat([closeStreams(streams, SENTINELS, format), Buffer.alloc(isCounted ? 8 : 0)]);
}
