import type { agent as english } from "../en/agent.ts";
import { problem } from "../problem.ts";

export const agent: typeof english = {
  table: {
    notATable: (path) => problem(`${path} 不是 CSV、TSV 或 XLSX 文件。`),
    unreadable: (path, cause) => problem(`无法把 ${path} 读成表格：${cause}`),
    empty: (path) => problem(`${path} 是空的。`),
    tooWide: (path, line, cells, columns) =>
      problem(`${path} 第 ${line} 行有 ${cells} 个单元格，而表头只有 ${columns} 列。`, "含有分隔符的值请加上引号。"),
  },
};
