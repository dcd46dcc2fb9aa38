import type { render as english } from "../en/render.ts";
import { problem } from "../problem.ts";

export const render: typeof english = {
  otherScale: (scale) => `不含比例 ${scale} 的注释性图元（CAD 软件中同样不显示）`,
  paper: (given, known, limit) =>
    problem(`“${given}”不是有效的纸张尺寸。`, `请用 ${known}，或不超过 ${limit} 的毫米数，例如 420x297。`),
  missingBlock: (name) => `缺失的块 ${name}`.trim(),
  damaged: "已损坏",
  storedPicture: (type, isPartial) => `${type}，按它自带的图形${isPartial ? "部分" : ""}绘制`,
  missingShape: (name) => `形 ${name}（字体文件夹里没有它的文件）`,
  strays: (handles) => `远离其他图形的对象，未纳入图幅（${handles}）`,
  background: (given) => problem(`“${given}”不是有效的背景。`, "请用 dark、white、black 或 #rrggbb。"),
  emptyWindow: problem("窗口没有面积。", "请给出两个对角点，例如 0,0;6000,4000。"),
  pictureSide: (limit, given) => problem(`图片的边长必须是 1 到 ${limit} 像素，不能是 ${given}。`),
  notPlotStyle: (file) => problem(`${file} 不是颜色相关打印样式表。`, "请给出 .ctb 文件。"),
  scale: (given) => problem(`“${given}”不是有效的比例。`, "请用 1:100 这样的比例，或 fit。"),
  unappliedStyles: (table) => `打印样式表 ${table}，未应用`,
  nothingToPlot: (layout) => problem(`${layout} 没有可打印的内容。`, "请指定另一个布局。"),
  noLayout: (name, known) => problem(`没有布局“${name}”。`, `图中的布局：${known}。`),
  unread: (type) => `${type}，未能从 DWG 读取`,
  missingShapes: (linetype, file) => `线型 ${linetype} 中的形（字体文件夹里没有 ${file}）`,
  tooManyShapes: (linetype) => `线型 ${linetype} 中的文字和形（数量太多）`,
  tooManyPieces: (limit) => `超出 ${limit} 个图形上限的块内容`,
  unloadedXref: (name) => `未加载的外部参照 ${name}`,
  blockInItself: (name) => `包含自身的块 ${name}`,
  nestedTooDeep: (limit) => `嵌套超过 ${limit} 层的块`,
  offCentreGradient: "偏心的渐变，按居中绘制",
  transparentGradient: "透明的渐变，按第一种颜色绘制",
  densePattern: "过密的填充图案，以浅色代替",
  emptyPattern: (name) => `没有图案线的填充图案 ${name}`,
  verticalText: "竖排文字，按横排绘制",
};
