// The small DWG sections that repeat or describe the others: specification chapters 16 to 18, 21, 22 and 27.
import { R13, R14, R2000, R2004, R2007, R2010, R2013, R2018 } from "../../versions.ts";
import type { CodePage } from "../bits/code-page.ts";
import { handleValue } from "../bits/handles.ts";
import { BitWriter } from "../bits/writer.ts";
import { PROLOGUE } from "../container/types.ts";
import type { Format } from "./streams.ts";

/** For each version, AutoCAD's internal release number, and a maintenance number that real files of it have. */
const RELEASE_NUMBERS: Readonly<Record<string, readonly [release: number, maintenance: number]>> = {
  [R13]: [19, 0],
  [R14]: [21, 0],
  [R2000]: [23, 15],
  [R2004]: [25, 104],
  [R2007]: [27, 50],
  [R2010]: [29, 6],
  [R2013]: [31, 8],
  [R2018]: [33, 4],
};

export const releaseNumbers = (version: string): readonly [number, number] => RELEASE_NUMBERS[version] ?? [0, 0];

export function newPrologue(version: string, codePage: CodePage): Buffer {
  const [release, maintenance] = releaseNumbers(version);
  const prologue = Buffer.alloc(0x80);
  prologue.write(version, "latin1");
  prologue.set([maintenance, version >= R2004 ? 3 : 1], PROLOGUE.maintenance);
  prologue.set([release, maintenance], PROLOGUE.applicationVersion);
  prologue.writeUInt16LE(codePage.number, PROLOGUE.codePage);
  prologue.writeUInt32LE(prologue.length, PROLOGUE.fileHeaderAddress);
  return prologue;
}

/** Packs numbers as bytes. Each argument is a size in bytes, followed by the numbers to store at that size. */
function packed(...runs: (readonly [size: 1 | 2 | 4, ...values: number[]])[]): Buffer {
  const out = new BitWriter();
  for (const [size, ...values] of runs) {
    for (const value of values) out[size === 1 ? "rawChar" : size === 2 ? "rawShort" : "rawLong"](value);
  }
  return out.toBytes();
}

const shortSeed = (seed: string): number => (handleValue(seed) < 0x7fffffffn ? Number(handleValue(seed)) : 0xffffffff);

/** Builds the auxiliary header. `dates` are the days and milliseconds of the drawing's creation and last change. */
export function auxiliaryHeader({ version }: Format, dates: readonly number[], handleSeed: string): Buffer {
  const release = releaseNumbers(version);
  const saves = 1;
  return packed(
    [1, 0xff, 0x77, 0x01],
    [2, ...release],
    [4, saves, -1, saves, 0],
    [2, ...release, ...release, 5, 0x893, 5, 0x893, 0, 1],
    [4, 0, 0, 0, 0, 0, ...dates, shortSeed(handleSeed), 0],
    [2, 0, saves],
    [4, 0, 0, 0, saves, 0, 0, 0, 0],
    [2, ...(version >= R2018 ? [0, 0, 0] : [])],
  );
}

/** The possible offsets of the handle seed in the auxiliary header. AutoCAD's 2018 files have it six bytes later. */
const SEED_POSITIONS = [79, 85];

export function withHandleSeed(auxiliary: Buffer, before: string, after: string): Buffer {
  const changed = Buffer.from(auxiliary);
  const holdsSeed = (at: number) => at + 4 <= changed.length && changed.readUInt32LE(at) === shortSeed(before);
  const position = SEED_POSITIONS.find(holdsSeed);
  if (position) changed.writeUInt32LE(shortSeed(after), position);
  return changed;
}

export function freeSpace({ version }: Format, objectCount: number, updated: readonly number[]): Buffer {
  const sizes = [0x32, 0x64, 0x200, -1];
  if (version < R2010) return packed([4, 0, objectCount, ...updated, 0], [1, 4], [4, ...sizes.flatMap((n) => [n, 0])]);
  return packed([4, 0, 0, objectCount, 0, ...updated], [1, 4], [4, ...sizes.flatMap((size) => [size, 0, 0, 0])]);
}

export const REVISION_HISTORY = packed([4, 0, 0, 1, 0]);
export const NO_DEPENDENCIES = packed([4, 0, 0]);

/** Reads the variable MEASUREMENT from the template section, where it follows a description. */
export function measurementOf(template: Buffer | undefined): number {
  return template && template.length >= 4 ? template.readUInt16LE(template.length - 2) : 0;
}

export function templateWith(measurement: number, { version }: Format, original: Buffer | undefined): Buffer {
  const description = original?.subarray(0, -2) ?? packed(version >= R2007 ? [2, 1, 0] : [2, 0]);
  return Buffer.concat([description, packed([2, measurement])]);
}

/** Builds the section that names the program that saved the file. Keeping the original's would credit Autodesk. */
export function applicationInfo(name: string, release: string): Buffer {
  const text = (value: string) => Buffer.concat([packed([2, value.length + 1]), Buffer.from(`${value}\0`, "utf16le")]);
  const product = `<ProductInformation name ="${name}" build_version="${release}" registry_version="${release}" install_id_string="${name}" registry_localeID="1033"/>`;
  const entries = [`${name} ${release}`, `This file was last saved by ${name}.`, product];
  // Each entry starts with a checksum, which programs other than AutoCAD leave as zeros.
  const list = entries.flatMap((entry) => [Buffer.alloc(16), text(entry)]);
  return Buffer.concat([packed([4, 2]), text("AppInfoDataList"), packed([4, entries.length]), ...list]);
}
