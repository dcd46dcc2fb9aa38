import { join } from "node:path";
import { createEntity } from "../../src/drawing/objects/index.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { saveDrawing } from "../../src/storage/save.ts";
import { folderWith } from "../support/files.ts";
import { call } from "../support/model-server.ts";

export const rectangle = (x, y, right, top) => ({
  points: `${x},${y};${right},${y};${right},${top};${x},${top}`,
  closed: true,
});
export const add = (type, props) => call("add", { parent: "/model", type, props });
export const text = (content, more) => ["text", { text: content, position: "0,0", height: 2.5, ...more }];

export async function folderOf(drawings) {
  const folder = folderWith();
  for (const [name, entities] of Object.entries(drawings)) {
    const drawing = blankDrawing();
    for (const [type, props] of entities) createEntity(drawing, type, props);
    await saveDrawing(drawing, join(folder, name));
  }
  return folder;
}

export const count = (selector, value) => ({ measure: "count", selector, value });
export const goal = (expect, mayChange, more) =>
  call("submit_goal", { summary: "As asked.", expect, mayChange, ...more });
export const review = (...problems) => call("submit_review", { problems });
