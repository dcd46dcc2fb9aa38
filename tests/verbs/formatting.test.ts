import { expect, test } from "vitest";
import { newPlan } from "../support/verbs.ts";

test.each([
  ["text", "%%uPORCH", { text: "VERANDA" }, true],
  ["mtext", "THE {\\LPORCH}", { text: "VERANDA" }, true],
  ["text", "%%uPORCH", { text: "%%uVERANDA" }, false],
  ["text", "%%uPORCH", { find: "PORCH", replace: "VERANDA" }, false],
  ["text", "%%c20", { text: "VERANDA" }, false],
  ["mtext", "A\\PB", { text: "VERANDA" }, false],
])("set on a %s that holds %s says whether formatting was dropped (%j)", async (type, text, props, isLost) => {
  const { add, must } = await newPlan();
  const path = await add(type, { text, position: "0,0", height: 2.5 });
  const { warning } = await must("set", { path, props });
  expect(warning).toEqual(isLost ? expect.stringContaining(text) : undefined);
});
