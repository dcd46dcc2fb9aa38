import type { dwgObjects as english } from "../en/dwg-objects.ts";

export const dwgObjects: typeof english = {
  endedEarly: "数据提前结束。",
  impossibleValue: (value) => `数据中有不可能的值（${value}）。`,
};
