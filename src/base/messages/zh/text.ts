import type { text as english } from "../en/text.ts";

export const text: typeof english = {
  questionMarks: "问号（CAD 软件中也是如此）",
  noBigFont: "文字样式没有大字体，无法显示中日韩文字；请设置样式的 bigFont，例如 gbcbig.shx",
};
