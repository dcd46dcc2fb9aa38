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
  lacksObject: (type, handle) => `无法读取其中的 ${type} ${handle}`,
  objectsDiffer: "读回的对象与写入的不一致",
  membersDiffer: (type, handle) => `${type} ${handle} 的内容读回后顺序不一致`,

  damaged: (name, cause) =>
    problem(`${name} 是损坏的 DWG：${cause}。`, "请重新获取文件，或在 CAD 程序中用 RECOVER 打开。"),
  encrypted: (name) => problem(`${name} 设有密码，或已损坏。`, "请在 CAD 程序中去掉密码。"),
  unsupportedVersion: (name, version) =>
    problem(
      `${name} 是 ${version} 格式的 DWG；可以读取的是 R13 到 2018。`,
      "请在 CAD 程序中另存为 DXF 或 2018 版 DWG。",
    ),
  tooManyObjects: (name, count, limit) =>
    problem(`${name} 有 ${count} 个对象，上限是 ${limit} 个。`, "请拆分或清理图纸。"),
  unsound: (cause) => problem(`无法把图纸写成完好的 DWG：${cause}。`, "没有保存任何内容。请另存为 DXF。"),
  unknownRelease: (given, choices) =>
    problem(`此格式没有可保存的“${given}”版本。`, `请从中选择：${choices.join("、")}。`),
  versionNeedsName: problem("另存为其他版本时需要给出新文件的名称。", "请加上 --as FILE。"),
  damagedInPart: (what) => `文件已损坏，读取时缺少：${what}。`,
  unreadProperties: "无法读取图形特性。",
  damagedType: "已损坏",

  damagedObjects: (handles, count) =>
    `${count} 个损坏的对象（${handles.join("、")}${count > handles.length ? "等" : ""}）`,
  damagedSection: (name, cause) => `${name} 段的一部分（${cause}）`,
  signatureLost: "数字签名",
  macrosLost: "VBA 工程",
  variablesLost: (names) => `${names.join("、")} 的值`,
  records: (type, handle, others) => `${type} ${handle}${others ? ` 及另外 ${others} 个` : ""}`,
  loss: (records, otherTypes, reason) =>
    `${records.join("、")}${otherTypes ? `，另有 ${otherTypes} 种类型` : ""}：${reason}`,

  undecodable: "无法读取它的数据",
  typeNotWritten: (isEntity) => `这里无法把这类${isEntity ? "图元" : "对象"}转换为 DWG`,
  changeNotWritten: (reason) => `所做的修改（${reason}）`,
  noPlace: (release, groups) =>
    `${release} 版文件无法存放${groups.map(([code, meaning]) => (meaning ? `${meaning}（组码 ${code}）` : `组码 ${code}`)).join("、")}`,
  groupMeanings: {
    284: "阴影",
    347: "材质",
    348: "视觉样式",
    370: "线宽",
    420: "真彩色",
    430: "颜色名称",
    440: "透明度",
    "BLOCK_RECORD 280": "禁止分解的设置",
    "BLOCK_RECORD 281": "按统一比例缩放的设置",
    "DIMSTYLE 49": "尺寸界线的固定长度",
    "DIMSTYLE 69": "文字背景填充",
    "DIMSTYLE 70": "文字背景颜色",
    "DIMSTYLE 90": "弧长符号的位置",
    "DIMSTYLE 345": "尺寸线的线型",
    "DIMSTYLE 346": "尺寸界线的线型",
    "DIMSTYLE 347": "尺寸界线的线型",
    "HATCH 450": "渐变色",
    "LAYOUT 76": "着色打印方式",
    "MTEXT 90": "背景遮罩",
    "MTEXT 101": "分栏",
    "MULTILEADER 271": "连接在文字上方或下方的引线",
  },
  typeNotConverted: (release) => `这里无法把此类型转换为 ${release} 版`,
  typeNotInDxf: "这里无法把此类型转换为 DXF",
  binaryShape: "只有 2013 及以后版本的 DXF 才能存放它的二进制形体",
  shapeNotCopied: "它的形体另行存放，无法一并带上",
  notInR12: "R12 没有这类对象",
  simplifiedForR12: "R12 没有这类图元，它们会变成多段线、直线和文字",
  renamedForR12: "R12 只允许不含空格的短名称，它们会被改名",
  oneLayoutInR12: "R12 只有一个布局",
  valuesDiffer: (codes) => `DWG 无法保存组码 ${codes.join("、")} 的值`,

  inflatesTooFar: (bytes, limit) =>
    problem(`此 DWG 解压后有 ${bytes} 字节，上限是 ${limit} 字节。`, "请拆分或清理图纸。"),
};
