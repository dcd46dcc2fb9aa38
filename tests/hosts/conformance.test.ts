import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conformance } from "../../src/hosts/real/conformance.ts";
import { realHost } from "../../src/hosts/real/connect.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { hasShell, standInConsole, standInMcp } from "./stand-in/programs.ts";
import { homeWith, planFile } from "./support.ts";

const AS_RECORDED = { target: "autocad-2021" };
const faultsOf = ({ transcripts }) =>
  transcripts.flatMap(({ differences, stopped }) => [...differences, ...(stopped ? [stopped] : [])]);

test.skipIf(!hasShell)("the way to the console changes no result, and ActiveX is left out there", async () => {
  const result = await conformance(await realHost((await standInConsole(AS_RECORDED)).settings), []);
  expect(faultsOf(result)).toEqual([]);
  expect(result.transcripts.find(({ name }) => name === "autocad-activex")).toMatchObject({ agreed: 0 });
  expect(result.transcripts.reduce((sum, { agreed }) => sum + agreed, 0)).toBeGreaterThan(400);
});

test.skipIf(!hasShell)("differences and a crash are reported by line", async () => {
  const cad = await standInConsole({
    ...AS_RECORDED,
    lisp: '(defun gcd (a b) -1) (defun cadr (items) (command "_.RENDER"))',
  });
  const cwd = folderWith();
  const { code } = await cadproof(["conformance", "numbers", "lists", "--host", "console"], {
    cwd,
    env: homeWith(cad.settings),
  });
  const report = readFileSync(join(cwd, "conformance.md"), "utf8");
  expect(code).toBe(1);
  expect(report).toMatch(/## numbers.txt:\d+\n\n```\n> .*gcd.*\ncadproof: .*\nhost: +.*-1/);
  expect(report).toMatch(/lists: \d+ of \d+ agree. At line \d+: The CAD program wrote no complete result/);
});

test("through a server it needs a new drawing, and leaves that empty", async () => {
  const cad = await standInMcp(undefined, AS_RECORDED);
  const result = await conformance(await realHost(cad.settings), ["autocad-entities", "autocad-selection", "lists"]);
  expect([result.ok, faultsOf(result), cad.document.drawing.entities()]).toEqual([true, [], []]);
  const inUse = await realHost((await standInMcp(await planFile())).settings);
  await expect(conformance(inUse, ["lists"])).rejects.toMatchObject({ code: "not-scratch" });
});
