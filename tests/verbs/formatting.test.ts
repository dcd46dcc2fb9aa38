import { expect, test } from "vitest";
import { textsOf } from "../../src/drawing/objects/index.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { newPlan } from "../support/verbs.ts";

async function afterSetting(type, given, args) {
  const { add, run, folder } = await newPlan();
  const path = await add(type, { position: "0,0", ...given });
  const { error } = await run("set", { path, ...args });
  const drawing = await openDrawing(`${folder}/plan.dxf`);
  return error?.code ?? textsOf(drawing, drawing.record(path)).map(({ content }) => content);
}

test.each([
  ["text", "%%uPORCH", "DECK", "%%uDECK"],
  ["text", "%%c20", "DECK", "DECK"],
  ["text", "%%uPORCH", "%%oDECK", "%%oDECK"],
  ["mtext", "\\A1;{\\fSimSun|b0;卧室}\\P{\\fSimSun|b0;二}", "书房\n一", "\\A1;{\\fSimSun|b0;书房\\P一}{\\fSimSun|b0;}"],
  ["mtext", "{\\LPORCH}", "{DECK}", "{DECK}"],
  ["mtext", "{\\LPORCH}", "", ""],
])("a %s that holds %s is set to %j, and holds %s", async (type, old, text, content) => {
  expect((await afterSetting(type, { text: old }, { props: { text } })).join()).toBe(content);
});

test("formatting that differs within a text is dropped only with force", async () => {
  const set = (force) => afterSetting("mtext", { text: "THE {\\LPORCH}" }, { props: { text: "DECK" }, force });
  expect([await set(false), await set(true)]).toEqual(["needs-force", ["DECK"]]);
});

test("a cell keeps its formatting, and none moves to another cell or over a formula", async () => {
  const set = (props) => afterSetting("table", { cells: [["T"], ["{\\LA}"], ["B"]] }, { props });
  expect(await set({ "cell.1.0": "C" })).toEqual(["T", "{\\LC}", "B"]);
  expect(await set({ deleteRow: 1 })).toEqual(["T", "B"]);
  expect(await set({ insertRow: 1, "cell.1.0": "N", "cell.2.0": "C" })).toEqual(["T", "N", "{\\LC}", "B"]);
  expect(await set({ delete_row: 1, "cell.1.0": "C" })).toEqual(["T", "C"]);
  expect(await set({ "cell.1.0": "=1+1" })).toEqual(["T", "2", "B"]);
});
