import type { storage as english } from "../en/storage.ts";
import { problem } from "../problem.ts";

export const storage: typeof english = {
  drawingTooLarge: (path, bytes, limit) => problem(`${path} 有 ${bytes} 字节，上限是 ${limit} 字节。`, "请拆分图纸。"),
};
