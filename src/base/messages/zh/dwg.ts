import type { dwg as english } from "../en/dwg.ts";
import { problem } from "../problem.ts";

export const dwg: typeof english = {
  cutOff: "数据提前结束，可能是复制或下载中断了",
  badFileHeader: "文件头的校验和不符",
  badPage: (address) => `第 ${address} 字节处的数据页校验和不符`,
  badMap: "数据页的映射表自相矛盾",
  badCompression: "有数据页无法解压",
  badObjectMap: "对象列表的校验和不符",
  badSection: (name) => `${name} 段的校验和不符`,
  missingSection: (name) => `缺少 ${name} 段`,
  impossibleSize: (bytes) => `它声明有 ${bytes} 字节的数据，这样大小的文件不可能容纳`,

  inflatesTooFar: (bytes, limit) =>
    problem(`此 DWG 解压后有 ${bytes} 字节，上限是 ${limit} 字节。`, "请拆分或清理图纸。"),
};
