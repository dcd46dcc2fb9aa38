// What scripts/measure-dwg.mjs runs. It prints each shortfall, and then the share of files or objects that pass each trial.
import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { globSync } from "tinyglobby";
import type { Drawing } from "../src/drawing/drawing.ts";
import { decodeObject, encodeObject } from "../src/formats/dwg/objects/codec.ts";
import { R13, RELEASES } from "../src/formats/versions.ts";
import { readDwg } from "../src/storage/dwg/read.ts";
import type { DwgSource } from "../src/storage/dwg/source.ts";
import { type WrittenDwg, writeDwg } from "../src/storage/dwg/write.ts";
import { readDxf } from "../src/storage/dxf/read.ts";
import { unreproducedChecksums } from "../tests/support/dwg-checksums.ts";
import { type Edit, editDrawing, misjudged, strayRewrites } from "../tests/support/dwg-edit.ts";
import { JUDGES } from "../tests/support/dwg-judges.ts";
import { firstDifference } from "../tests/support/dwg-objects.ts";
import { sharedRecords, twinDifferences } from "../tests/support/dwg-twins.ts";
import { judged } from "../tests/support/libredwg.ts";
import { dwgread, dwgreadSees } from "./dwgread.ts";

const { values, positionals } = parseArgs({ options: { judge: { type: "string" } }, allowPositionals: true });
const tallies = new Map<string, { passed: number; tried: number }>();

function count(trial: string, passed: boolean): void {
  const tally = tallies.get(trial) ?? { passed: 0, tried: 0 };
  tallies.set(trial, { passed: tally.passed + Number(passed), tried: tally.tried + 1 });
}

function report(trial: string, path: string, faults: readonly string[]): void {
  count(trial, faults.length === 0);
  if (faults.length > 0) console.log(`${path}\n  fails "${trial}": ${faults.slice(0, 5).join("; ")}`);
}

const objectsOf = ({ origin }: Drawing) => (origin as DwgSource).objects;

function countBits(drawing: Drawing, path: string): void {
  const objects = objectsOf(drawing);
  for (const offset of objects.file.offsets) {
    const original = objects.at(offset);
    const object = decodeObject(original);
    const isSame = firstDifference(original, encodeObject(object, objects, { original })) < 0;
    report("objects that get their own bits back", path, isSame ? [] : [`${object.type} at ${offset}`]);
    count("objects of a described type", !object.opaque);
  }
}

async function countTwin(drawing: Drawing, path: string): Promise<void> {
  const twinPath = [".dxf", "_ascii.dxf"].map((ending) => path.replace(/\.dwg$/i, ending)).find(existsSync);
  const twin = twinPath && readDxf(readFileSync(twinPath), twinPath);
  if (!twin || twin.version !== drawing.version) return;
  const { bytes } = drawing.origin as DwgSource;
  const witnesses = [async () => readDxf(dwgread(bytes).dxf, path), () => judged(bytes)];
  const differences = await twinDifferences(drawing, twin, witnesses);
  const differing = new Set(differences.map(({ record }) => record));
  for (const record of sharedRecords(drawing, twin))
    count("records that equal their DXF twin's", !differing.has(record));
  for (const { record, codes, cause } of differences) {
    count("of the others, those that differ only in the order of groups", cause === "order");
    const faults = cause === "unexplained" ? [`${record.type} ${record.handle}, groups ${codes}`] : [];
    if (cause !== "order") report("of the rest, those that LibreDWG reads from the DWG as we do", path, faults);
  }
}

async function judge(drawing: Drawing, written: WrittenDwg, edit: Edit, path: string): Promise<void> {
  for (const [name, sees] of Object.entries({ ...JUDGES, LibreDWG: dwgreadSees })) {
    if (name === "LibreDWG") {
      const canHoldHandles = drawing.store.handleSeed < 2n ** 32n;
      count("files whose handles LibreDWG can hold", canHoldHandles);
      if (!canHoldHandles) continue;
    }
    const before = await sees((drawing.origin as DwgSource).bytes, objectsOf(drawing).file.handles).catch(
      () => undefined,
    );
    count(`originals that ${name} reads`, before !== undefined);
    if (!before) continue;
    const after = await sees(written.bytes, written.objects.file.handles).catch(() => new Map());
    report(`saved files in which ${name} sees the edit, and only that`, path, misjudged(before, after, drawing, edit));
  }
}

const paths = positionals.flatMap((cwd) =>
  globSync("**/*.dwg", { cwd, absolute: true, caseSensitiveMatch: false }).sort(),
);
for (const [index, path] of paths.entries()) {
  const bytes = readFileSync(path);
  const version = bytes.toString("latin1", 0, 6);
  const isReadable = version >= R13 && version in RELEASES;
  count("files that are DWG of R13 to 2018", isReadable);
  if (!isReadable) continue;
  let trial = "files that open whole";
  try {
    const drawing = readDwg(bytes, path);
    report(trial, path, drawing.warnings);
    trial = "files whose checksums we reproduce";
    report(trial, path, unreproducedChecksums(bytes));
    trial = "files that take the edit, and save in their version with no loss";
    countBits(drawing, path);
    await countTwin(drawing, path);
    const edit = editDrawing(drawing);
    const written = writeDwg(drawing);
    report(trial, path, written.losses);
    report("saved files whose other objects keep their bytes", path, strayRewrites(drawing, written.objects, edit));
    if (index % Number(values.judge) === 0) await judge(drawing, written, edit, path);
  } catch (error) {
    report(trial, path, [(error as Error).message]);
  }
}
for (const [trial, { passed, tried }] of tallies) {
  console.log(`${trial.padEnd(66)} ${passed} of ${tried} (${((100 * passed) / tried).toFixed(2)}%)`);
}
