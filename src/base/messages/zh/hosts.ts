import type { hosts as english } from "../en/hosts.ts";
import { problem } from "../problem.ts";

export const hosts: typeof english = {
  cancelled: "运行已取消。",
  stepTooSlow: (seconds) => problem(`单个步骤用时超过 ${seconds} 秒。`, "请加大 timeout。"),
  outOfMemory: (megabytes) => `运行所需的内存超过了 ${megabytes} MB。`,
  notSavedAfterErrors: "因为出现了上面的错误，图纸没有保存。",
  noReply: (program) => problem(`${program} 没有应答。`, "可能有安全策略禁止它运行脚本。"),
  callRefused: (reason) => `CAD 程序拒绝了调用：${reason}`,
  answerInCad: (answer) => `在真实 CAD 程序中输入 ${answer}`,
  scriptsTypeText: "脚本只能输入文字。",
  outIsForEmbedded: "--out 只用于内置引擎：真实程序会把文件写到代码指定的位置。",
  saveNeedsDrawing: "save 需要指定图纸。",
  noTranscript: (name, names) => problem(`没有名为“${name}”的对照记录。`, `可选：${names}。`),
  pathTooLong: (folder) => problem(`路径 ${folder} 太长。`, "请把 hosts.console.folder 设为较短的路径。"),
  inOtherDocument: (open, wanted) =>
    problem(`CAD 程序的当前图纸是 ${open}，而不是 ${wanted}。`, "请在 CAD 中切换到该图纸。"),
  within: (seconds) => `在 ${seconds} 秒内`,
  inFolder: (folder) => `在 ${folder} 中`,
  lookAtProgram: "请查看 CAD 程序：它可能正在等待输入，部分操作可能已经完成，可用 U 撤销。",
  mayHaveWaited: "它可能在等待输入、遇到了未知命令或已崩溃。图纸没有改动。",
  noResult: (cause, said) => `CAD 程序没有${cause}写出完整的结果${said ? `（${said}）` : ""}。`,
  didNotWrite: (name, reason) => `CAD 程序没有写出 ${name}${reason ? `：${reason}` : ""}。`,
  noProgram: problem(
    "没有找到能运行脚本的 CAD 程序。",
    "请把 hosts.console.program 设为 accoreconsole.exe（2014 或更新）、bricscad.exe、ZWCAD.exe 或 gcad.exe。",
  ),
  liveNeedsWindows: problem("live 宿主需要 Windows。", "请使用 --host console 或 --host embedded。"),
  noAnswer: problem("CAD 程序没有响应。", "请关闭其中打开的对话框。"),
  noSuchServer: (name) => `hosts.mcp.server：mcpServers 中没有“${name}”。`,
  typingOnMcp: "在 mcp 宿主上运行脚本或输入应答",
  useLiveOrConsole: "请使用 --host live 或 console。",
  toolRefused: (server, tool, reason) => `${server} 拒绝了 ${tool}：${reason}`,
  folderOutOfReach: "它运行了代码，但可能访问不到该文件夹",
  seeDocs: "请参阅 docs/hosts.md。",
  cannotStart: (program, reason) => problem(`无法启动 ${program}：${reason}。`, "请参阅 docs/hosts.md。"),
  noProgramFile: (path) => `hosts.console.program：文件 ${path} 不存在。`,
  unknownProgram: (name, products) =>
    problem(
      `hosts.console.program：${name} 不是 accoreconsole、bricscad、zwcad 或 gcad。`,
      `请指定其中之一，或把 hosts.console.product 设为 ${products} 之一。`,
    ),
  savingInCad: (release, format) => `在真实 CAD 程序中保存 ${release} ${format}`,
  convertFirst: "请先用 save --as 转换。",
  savedOtherFormat: (got, asked) => `要求保存为 ${asked}，CAD 程序却保存成了 ${got}。`,
  consoleLacks: (name, place) => `${place} 处的 ${name}：accoreconsole 没有 ActiveX、对话框和 layoutlist`,
  useLiveOrEntget: "请使用 --host live，或改用 entget 和 entmod 编写。",
  changesTrust: (place) => `${place}：它可能改变程序信任哪些代码`,
  needsConfirmation: (risks, host) =>
    problem(
      `代码没有运行：真实的 CAD 程序没有沙箱。${risks}。`,
      `只有用户本人可以确认：使用 --allow-unsafe，或设置 hosts.${host}.allowUnsafe。`,
    ),
  snapshotCutShort: (path) => problem(`CAD 程序导出的 ${path} 快照不完整。`, "磁盘可能已满。"),
  editsInCad: (edits) => `在真实 CAD 程序中，${edits}`,
  doItInCad: "没有做任何修改。这部分请直接在 CAD 程序中完成。",
  stoppedWithError: (reason) => `CAD 程序因出错而停止：${reason}`,
  bridgeFaults: {
    "not-running": problem(
      "没有正在运行的 CAD 程序应答。",
      "请以同一用户启动 AutoCAD、BricsCAD、中望 CAD 或浩辰 CAD。除非 cadproof 以管理员身份运行，否则不要以管理员身份启动。",
    ),
    busy: problem("CAD 程序正忙。", "请先结束其中的命令或关闭对话框，然后重试。"),
    "no-document": problem("CAD 程序中没有打开这张图纸。", "请在其中打开图纸，或用 dwg 指定文件。"),
    unsaved: problem("图纸有未保存的修改，因此没有关闭。", "请先保存。"),
  },
  refusals: {
    "wrong-drawing": (path) =>
      problem(
        `CAD 程序当时位于 ${path}，而不是交给它的图纸。没有执行任何操作。`,
        "文件可能已损坏或来自更新的版本，也可能是有人切换了当前图纸。",
      ),
    "not-scratch": (path) => problem(`${path} 不是新建的空白图纸。`, "请在 CAD 程序中新建一张图纸。"),
    "read-only": () => problem("CAD 程序的使用者已把它设为只读。", "只有对方可以用 CPALLOW 解除。"),
    "no-lisp": () => problem("CAD 程序的使用者已禁止运行 Lisp。", "只有对方可以用 CPALLOW 解除。"),
    "no-undo": () => problem("CAD 程序限制了 UNDO，因此没有运行任何内容。", "请在其中输入 UNDO Control All。"),
    stale: () => problem("快照之后图纸又有了变化。没有做任何修改。", "请重新执行。"),
    "patch-refused": (reason) => problem(`没有做任何修改，原因：${reason}。`),
  },
};
