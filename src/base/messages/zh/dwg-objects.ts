import type { dwgObjects as english } from "../en/dwg-objects.ts";
import { problem } from "../problem.ts";

export const dwgObjects: typeof english = {
  endedEarly: "数据提前结束。",
  impossibleValue: (value) => `数据中有不可能的值（${value}）。`,
  cannotHold: (release, type, handle, reason) =>
    problem(`${release} 版 DWG 无法保存 ${type} ${handle}：${reason}。`, "请修改或删除该对象，或另存为 DXF。"),
  noLayout: "cadproof 不知道这种类型的存储方式",
  noClass: "图纸没有为这种类型声明类",
  noPlace: (codes) => `其中没有存放组码 ${codes.join("、")} 的位置`,
  solidInOtherForm: "其 ACIS 数据的形式不适用于此版本，或属于另一个实体",
  unfitValue: (value) => `值 ${value} 超出范围`,
  missingEntry: (table, name) => `${table} 表中没有“${name}”`,
};
