import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../../src/base/package.ts";
import { parseTranscript, transcribe } from "../../../src/lisp/transcript.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { audit, hasEzdxf } from "../../support/ezdxf.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";
import { newSession } from "../support.ts";

const NAMES = ["commands-drawing.txt", "commands-editing.txt", "commands-tools.txt"];

function play(name) {
  const session = newSession();
  for (const { form, expected } of parseTranscript(readFileSync(packagePath("transcripts", name), "utf8"))) {
    expect.soft(transcribe(session.runtime, form), form).toBe(expected);
    expect
      .soft(
        session.findings.splice(0).filter(({ severity }) => severity === "error"),
        form,
      )
      .toEqual([]);
  }
  return session;
}

test.each(NAMES)("%s", (name) => {
  expect(play(name).run('(getvar "CMDACTIVE")')).toBe("0");
});

test.skipIf(!hasEzdxf)("what the commands make passes ezdxf's audit", async () => {
  const paths = NAMES.map((name) => join(folderWith(), `${name}.dxf`));
  for (const [index, name] of NAMES.entries()) await saveDrawing(play(name).drawing, paths[index]);
  expect(audit(...paths).flatMap(({ problems }) => problems)).toEqual([]);
});

test.skipIf(!hasEzdxf || !hasShared)("PURGE takes nothing that a real drawing uses", async () => {
  const originals = ["skymakerolof/floorplan.dxf", "ezdxf/dimension_in_nested_blocks.dxf"].map((name) =>
    sharedPath("drawings", name),
  );
  const purged = originals.map(() => join(folderWith(), "purged.dxf"));
  for (const [index, path] of originals.entries()) {
    const session = newSession({ drawing: await openDrawing(path) });
    session.run('(repeat 3 (command "_.-PURGE" "_A" "*" "_N" "_.-PURGE" "_R" "*" "_N"))');
    await saveDrawing(session.drawing, purged[index]);
  }
  const reports = audit(...originals, ...purged);
  expect(reports.slice(2)).toEqual(reports.slice(0, 2));
});
