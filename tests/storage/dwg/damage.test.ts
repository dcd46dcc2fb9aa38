import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openSession } from "../../../src/autocad/open-session.ts";
import { CadproofError } from "../../../src/base/errors.ts";
import { parseTarget } from "../../../src/base/target.ts";
import { crc16 } from "../../../src/formats/dwg/bits/crc.ts";
import { write2004 } from "../../../src/formats/dwg/container/paged-2004.ts";
import { write2007 } from "../../../src/formats/dwg/container/paged-2007.ts";
import { SECTIONS } from "../../../src/formats/dwg/container/types.ts";
import { MAX_INFLATED_BYTES, requireInflatable } from "../../../src/formats/dwg/damage.ts";
import { readDwgFile } from "../../../src/formats/dwg/file.ts";
import { objectSize } from "../../../src/formats/dwg/sections/objects.ts";
import { readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { DWG_VERSIONS, planDwg } from "../../support/dwg-fixtures.ts";
import { fileWith, outline } from "./support.ts";

const POINT = { parent: "/model", type: "point", props: { position: "0,0" } };
const RUNS = Number(process.env.CADPROOF_FUZZ_RUNS ?? 30);
const flipped = (bytes, position) => bytes.fill(bytes[position] ^ 1, position, position + 1);

test.each([
  ["cut in half", (bytes) => bytes.subarray(0, bytes.length / 2), "damaged-drawing", "ends early"],
  ["cut after its first bytes", (bytes) => bytes.subarray(0, 20), "damaged-drawing", "ends early"],
  ["with a changed file header", (bytes) => flipped(bytes, 0x90), "damaged-drawing", "file header fails its checksum"],
  ["whose only page of objects is changed", (bytes) => flipped(bytes, 2500), "damaged-drawing", "fails its checksum"],
  ["with a password", (bytes) => flipped(bytes, 0x18), "damaged-drawing", "password"],
  ["of release 12", (bytes) => bytes.fill("AC1009", 0, 6), "unsupported-version", "AC1009"],
  ["of a future release", (bytes) => bytes.fill("AC1040", 0, 6), "unsupported-version", "AC1040"],
  ["that is a ZIP archive", (bytes) => bytes.fill("PK", 0, 2), "not-a-drawing", "archive"],
])("a DWG %s is refused, and never overwritten", async (_name, spoil, code, cause) => {
  const bytes = spoil(planDwg("AC1032"));
  const { folder, path, call } = fileWith(bytes);
  const { error } = await call("add", { ...POINT, acceptLoss: true });
  expect([error.code, error.message]).toEqual([code, expect.stringMatching(`平面 图.DWG.*${cause}`)]);
  expect([readdirSync(folder).length, readFileSync(path).equals(bytes)]).toEqual([1, true]);
});

/** A large plan with one bit changed among its lines. */
function planWithDamagedLines(version) {
  const bytes = planDwg(version, 3000);
  return flipped(bytes, Math.floor(bytes.length * 0.6));
}

test.each(["AC1015", "AC1018", "AC1021"])(
  "the damaged objects of a %s file are named, and not saved over",
  async (version) => {
    const bytes = planWithDamagedLines(version);
    const { path, call } = fileWith(bytes);
    const drawing = await openDrawing(path);
    const missing = outline(readDwg(planDwg(version, 3000), "")).length - outline(drawing).length;
    const naming = expect.stringMatching(`${missing} damaged objects? \\([0-9A-F]+`);
    expect([missing > 0, missing < 2000, drawing.warnings]).toEqual([true, true, [naming]]);
    expect(drawing.dropped).toMatchObject([{ count: missing, isEntity: true }]);

    expect((await call("add", POINT)).error).toMatchObject({ code: "would-lose", message: naming });
    expect((await call("save", { as: `${path}.dxf` })).error).toMatchObject({ code: "would-lose" });
    expect(readFileSync(path).equals(bytes)).toBe(true);
    expect(await call("add", { ...POINT, acceptLoss: true })).toMatchObject({ ok: true, lost: [naming] });
    const mended = await openDrawing(path);
    expect([mended.warnings, outline(mended).filter((entity) => !entity.endsWith("POINT"))]).toEqual([
      [],
      outline(drawing),
    ]);
  },
);

test("a search of a damaged drawing cannot be verified, whatever it filters by", () => {
  const session = openSession({
    drawing: readDwg(planWithDamagedLines("AC1015"), ""),
    target: parseTarget("autocad-2021"),
  });
  session.createRuntime().evalText(`(ssget "_X" '((0 . "LINE")))`, "main.lsp");
  expect(session.findings).toContainEqual(expect.objectContaining({ kind: "unsupported" }));
});

test("a block that has lost its end is named, and the rest of the drawing is read", () => {
  const bytes = planDwg("AC1015");
  const whole = readDwg(planDwg("AC1015"), "");
  const door = whole.block("门");
  const drawing = readDwg(flipped(bytes, whole.blockEnd(door).start + 8), "");
  expect([drawing.block("门"), drawing.entities().length]).toEqual([undefined, 4]);
  drawing.variables.set("LTSCALE", 2);
  expect(writeDwg(drawing).losses).toEqual([expect.stringContaining(door.handle)]);
});

/** The file with other contents in one section, and every checksum of its container right. */
function withSection(bytes, name, change) {
  const { version, container } = readDwgFile(bytes);
  const sections = new Map(
    [...container.sections].map(([each, { data }]) => [each, each === name ? change(data) : data]),
  );
  return (version === "AC1021" ? write2007 : write2004)({
    prologue: container.prologue,
    sections,
    original: undefined,
  });
}

test("a small file that would inflate without end is refused before it does", () => {
  const bomb = withSection(planDwg("AC1032"), SECTIONS.revisionHistory, () => Buffer.alloc(2 ** 25));
  expect(() => readDwg(bomb, "")).toThrow(/more than a file of its size can hold/);
  expect(() => requireInflatable(MAX_INFLATED_BYTES + 1, 2 ** 28)).toThrow(expect.objectContaining({ code: "limit" }));
});

/** Opens, decodes everything, edits and saves. Undefined if that is refused with a message for the user. */
function exercised(bytes) {
  try {
    const drawing = readDwg(bytes, "");
    const content = JSON.stringify(drawing.records().map(({ type, tags }) => [type, tags]));
    const [last] = drawing.entities().slice(-1);
    if (last) drawing.remove(last);
    drawing.variables.set("LTSCALE", 2);
    return { content, warnings: drawing.warnings, losses: writeDwg(drawing).losses };
  } catch (error) {
    if (error instanceof CadproofError) return undefined;
    throw error;
  }
}

const spoiling = fc.record({
  at: fc.noBias(fc.double({ min: 0, max: 0.999, noNaN: true })),
  bytes: fc.uint8Array({ minLength: 1, maxLength: 6 }),
});

test.each(DWG_VERSIONS)("random damage to a %s file is refused, or reported, or touches nothing", (version) => {
  const { content } = exercised(planDwg(version));
  fc.assert(
    fc.property(spoiling, fc.boolean(), ({ at, bytes }, cuts) => {
      const file = planDwg(version);
      // Nothing guards the code page, in the first bytes.
      const position = 0x15 + Math.floor(at * (file.length - 0x15));
      file.set(bytes.subarray(0, file.length - position), position);
      const result = exercised(cuts ? file.subarray(0, position + 6) : file);
      return !result || result.content === content || (result.warnings.length > 0 && result.losses.length > 0);
    }),
    { seed: 16, numRuns: RUNS },
  );
});

test.each(["AC1018", "AC1021", "AC1032"])(
  "nonsense under right checksums never crashes the reader of %s",
  (version) => {
    const { offsets } = readDwgFile(planDwg(version));
    const names = [SECTIONS.header, SECTIONS.classes, SECTIONS.summary, SECTIONS.preview, SECTIONS.objectMap];
    const section = fc.oneof(fc.constantFrom(...names), fc.constant(SECTIONS.objects));
    fc.assert(
      fc.property(section, spoiling, (name, { at, bytes }) => {
        const spoil = (data) => {
          const sizes = offsets.map((offset) => objectSize(data, offset, version));
          const position = Math.floor(at * data.length);
          data.set(bytes.subarray(0, data.length - position), position);
          if (name === SECTIONS.objectMap) data.writeUInt16BE(crc16(data, 0, data.length - 6), data.length - 6);
          for (const [index, offset] of name === SECTIONS.objects ? offsets.entries() : []) {
            data.writeUInt16LE(crc16(data, offset, offset + sizes[index] - 2), offset + sizes[index] - 2);
          }
          return data;
        };
        expect(() => exercised(withSection(planDwg(version), name, spoil))).not.toThrow();
      }),
      { seed: 16, numRuns: RUNS },
    );
  },
);
