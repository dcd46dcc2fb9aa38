import type { sets as english } from "../en/sets.ts";
import { problem } from "../problem.ts";

export const sets: typeof english = {
  progress: (number, total, file) => `[${number}/${total}] ${file}`,
  oneAtATime: problem("智能体一次只能修改一张图纸。", "请在 dwg 中指定一个文件，逐张调用。"),
  drawingsFailed: (count) => problem(`有 ${count} 张图纸失败，其余图纸已处理。`, "各自的原因见 failures。"),
  stoppedAt: (done, total) =>
    problem(`已在处理 ${done}/${total} 张图纸后停止。`, "已保存的修改仍然有效，可对整套图纸执行 undo 撤销。"),
  oneStepOfSet: problem("整套图纸一次只能撤销一步。", "请重复 undo，或使用 mark 和 rollback。"),
  dryRunInBatch: problem("批处理中的单项不能试运行。", "请对整个批处理使用 dryRun。"),
  someItemsFailed: (failed, total) =>
    problem(`${total} 项中有 ${failed} 项失败，其余各项的修改已保留。`, "请只重发失败的项。"),
  surplusWords: (verb, words) => problem(`${verb} 的参数过多：${words}`, "含空格的路径或选择器请加引号。"),
  noSuchPlace: (segment, count) =>
    problem(`没有 ${segment}：共有 ${count} 个。`, "序号从 1 开始，最后一个可写 [last()]。"),
  noPaper: (paper) =>
    problem(`无法识别纸张“${paper}”。`, "请用 A0 至 A4、full_bleed_A3，或 ANSI_B_(17.00_x_11.00_Inches) 这样的全名。"),
  replaceInOneSpace: "要替换为同一个块参照的实体必须位于同一空间。",
  unnamedDocument: problem("只有运行中的 CAD 才有未存盘的图纸。", "请用 path 打开图纸，或用 `create 名称.dwg` 新建。"),
  devicesNeedCad: "打印设备只能在运行中的 CAD 里列出。`plot` 无需设备即可输出 PDF，布局可使用这些纸张。",
  zoomNeedsCad:
    '这需要运行中的 CAD：请加 --host live 运行 lisp (command "_.ZOOM" "_E")。如需图片，请用 `view capture`。',
  selectionNeedsCad: "只有运行中的 CAD 才有选择集。请加 --host live，或用选择器指定实体。",
  windowNeedsCad: "只有运行中的 CAD 才有窗口。不给 region 时，截取的是图形本身。",
  acadNeedsCad: "无需 CAD 程序。如要使用已安装的 CAD，请加 --host console，并用 `cadproof setup` 选择。",
  pidNeedsCad: "这需要运行中的 CAD，且 --host live 不能按进程选择实例。请用 --doc 指定图纸。",

  sameHeader: (name) => problem(`有两列的表头都是“${name}”。`, "请给每一列不同的表头。"),
  noColumn: (prop) => problem(`匹配的对象都没有“${prop}”。`, "不指定 columns 导出一次，即可看到它们有哪些属性。"),
  noTotal: (column, value) => problem(`${column} 中有“${value}”，无法求和。`, "请把它加入 groupBy，或去掉这一列。"),
  noHeader: (name) => `表格中没有“${name}”这一列。`,
  needsKey: (header) =>
    problem(
      "无法确定每一行对应哪个对象。",
      `请用 key=列名 指定，可选：${header.join("、")}。表头不是特性名或属性标记时，请加 columns=表头=attributes.标记。按 file 匹配时还需要 select。`,
    ),
  shortRow: (path, line) => problem(`${path} 第 ${line} 行：单元格太少。`, "空单元格也要保留分隔符。"),
  matchesNothing: (column, key) => `没有 ${column} 为“${key}”的对象。`,
  matchesMany: (key, handles) => `“${key}”对应 ${handles.length} 个对象：${handles.slice(0, 5).join("、")}。`,
  sameAsLine: (handle, line) => `这一行和第 ${line} 行都对应 ${handle}。`,
  changedInBoth: (drawing, table) => `导出之后图纸中也改过这个值：图纸中是“${drawing}”，表格中是“${table}”。`,
  twoNumbers: (text, first, second) => `“${text}”可能是 ${first}，也可能是 ${second}。请用小数点，不要用千位分隔符。`,
  noValue: (cell) => `${cell} 是公式的错误值，或含有控制字符。`,
  dateInAnotherForm: (text, current) =>
    `日期“${text}”的写法与“${current}”不同，可能被表格软件改写过。请在 XLSX 的文本单元格中输入。`,
  digitsLost: (text, current) =>
    `图纸中是“${current}”，“${text}”可能被表格软件去掉了数位。请在 XLSX 的文本单元格中输入。`,
  charactersLost: (lost) =>
    `文件的编码损坏了此单元格中的部分字符${lost && `（${lost}）`}。请把表格另存为 XLSX 或 CSV UTF-8。`,
  notImported: (count, line, first) =>
    problem(
      `有 ${count} 个问题，没有写入任何内容。第 ${line} 行：${first}`,
      "请改正这些行，或用 skip=true 写入其余内容。",
    ),

  wholeDrawing: (action) => problem(`${action} 作用于整张图纸。`, `请写成：${action} /`),
  unreadObjects: (types) => `有些对象无法读取（${types}），不知道它们用到了什么。`,
  notInTemplate: (path, line, name) =>
    problem(`${path} 第 ${line} 行：样板中没有名为“${name}”的图层或样式。`, "每一行先写旧名称，再写样板中的名称。"),
  halfMapping: (path, line) => `${path} 第 ${line} 行：每行都需要旧名称和新名称。`,
  mappedTwice: (path, line, name) => `${path} 第 ${line} 行：“${name}”对应了两个名称。`,
  mappedOnward: (name) => `“${name}”既是目标名称，又是待转换的名称。请把每个旧名称直接对应到最终名称。`,
  stillNotStandard: "其余均已整理。`remaining` 中的名称仍在使用，但样板中没有。请把它们加入对照表。",

  cloudsNeedNewName: problem("带云线的图纸会覆盖参与比较的图纸。", "请给 --clouds 一个新的文件名。"),
  keepFormat: "请让 --clouds 的扩展名与新图纸相同。",
  twoFolders: problem("文件夹只能与文件夹比较。", "例如：diff issue-a issue-b --output report.html"),
  revisions: {
    title: "两版图纸的差异",
    counts: (added, modified, removed, clouds) =>
      `新增 ${added} 个，修改 ${modified} 个，删除 ${removed} 个；云线 ${clouds} 处`,
    kinds: { added: "新增", removed: "删除", modified: "修改", former: "修改前", restyled: "仅改特性" },
    cloud: (number) => `云线 ${number}`,
    old: "旧版",
    current: "新版",
    oldText: "原文字",
    newText: "新文字",
    moved: "位置或大小有变",
    layer: "图层",
    types: "类型",
    props: "修改的特性",
    type: "类型",
    name: "名称",
    more: (count) => `另有 ${count} 项`,
    notClouded: (count) => `未加云线的变化 ${count} 项`,
    unseen: "外观未变或无法绘制的对象",
    ignored: (props) => `不含 ${props} 的变化。`,
    same: "没有变化",
    added: "仅在新版中",
    removed: "仅在旧版中",
    unreadable: "无法比较",
  },

  needT3: (files) => `${files} 的页面缺少天正对象（如墙、管道）。请先导出为 T3 格式（TSAVEAS），再重新出图。`,

  repathInCad: "请先在 CAD 软件中把它的路径改为相对路径。",
  transmittal: {
    packed: "文件：",
    missing: "没有找到、因而没有包含的文件：",
    failed: "无法打包",
    nothingMissing: "没有缺少的文件。",
  },
};
