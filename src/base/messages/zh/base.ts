import type { base as english } from "../en/base.ts";
import { problem } from "../problem.ts";

export const base: typeof english = {
  textTooLarge: (name, bytes, limit) =>
    problem(`${name ?? "该文件"} 有 ${bytes} 字节，文本文件的上限是 ${limit} 字节。`, "请拆分文件。"),
  unknownEncoding: (name) =>
    problem(`未知的编码“${name}”。`, "请用 --encoding 指定编码：utf-8、gbk、cp1251、cp1252、shift_jis 等。"),
  unsureEncoding: (name) =>
    problem(
      `${name ?? "该文件"} 不是 Unicode 文件，也无法确定它的代码页。请用 --encoding 指定。`,
      "可在该选项或 encoding 设置中填写 gbk、big5、shift_jis、cp949、cp1250、cp1251 或 cp1252，也可以把文件另存为 UTF-8。",
    ),
};
