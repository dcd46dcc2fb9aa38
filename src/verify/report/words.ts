import type { FindingKind } from "../../base/findings.ts";
import type { Localized } from "../../base/language.ts";
import type { ChangeCounts, ChangeGroup, CheckResult, ConditionName, ConditionResult, Verdict } from "../result.ts";

export interface ReportWords {
  verdicts: Readonly<Record<Verdict, string>>;
  verdictMeanings: Readonly<Record<Verdict, string>>;
  /** The comment that heads an unverified main.lsp. */
  unverifiedLabel: string;
  /** Under a verified heading, when the checks miss something that matters. */
  unchecked(descriptions: readonly string[]): string;
  ranOn(host: string, target: string, level: string): string;
  purpose: string;
  usage: string;
  load(file: string): string;
  typeCommand(name: string): string;
  call(form: string): string;
  asks: string;
  encodedAs(encoding: string): string;
  escaped(characters: string): string;
  checks: string;
  checkColumns: readonly string[];
  layers: Readonly<Record<CheckResult["layer"], string>>;
  pass: string;
  fail: string;
  spoiled(noticed: number, tried: number): string;
  changedChecks: string;
  findings: string;
  kinds: Readonly<Partial<Record<FindingKind, string>>>;
  changes: string;
  changeTotals(counts: ChangeCounts): string;
  changeColumns: readonly string[];
  actions: Readonly<Record<ChangeGroup["action"], string>>;
  conditions: string;
  conditionColumns: readonly string[];
  outcomes: Readonly<Record<ConditionResult["outcome"], string>>;
  /** What a fragile routine means for its user. Findings are in English, so other languages need this. */
  risks?: Readonly<Record<ConditionName, string>>;
  limits: string;
  noLimits: string;
  analysis: string;
  notVerified: string;
  none: string;
}

export const REPORT_WORDS: Localized<ReportWords> = {
  en: {
    verdicts: { verified: "Verified", failed: "Failed", unverified: "Unverified" },
    verdictMeanings: {
      verified: "The routine ran and passed its checks, and the checks rejected results that were left undone.",
      failed: "The routine did not pass. No code is delivered.",
      unverified: "The routine is NOT proved to work. Try it on a copy of your drawing first.",
    },
    unverifiedLabel: "UNVERIFIED: cadproof could not prove that this code works. Read REPORT.md before you use it.",
    unchecked: (descriptions) => `Look at these yourself, since the checks do not: ${descriptions.join("; ")}.`,
    ranOn: (host, target, level) => `Host: ${host}. Target: ${target}. Level: ${level}.`,
    purpose: "What it does",
    usage: "How to load and call it",
    load: (file) => `In your CAD program, run APPLOAD and choose ${file}.`,
    typeCommand: (name) => `Type ${name} at the command line.`,
    call: (form) => `Call it as ${form}.`,
    asks: "It asks:",
    encodedAs: (encoding) =>
      `The file is saved as ${encoding}, for the target release. Keep that encoding if you edit it.`,
    escaped: (characters) =>
      `The file's code page lacks ${characters}, so each is written as a \\U+ escape, which was not run.`,
    checks: "Checks",
    checkColumns: ["Case", "When", "Check", "Expected", "Actual", "Result"],
    layers: { before: "before", after: "after" },
    pass: "pass",
    fail: "FAIL",
    spoiled: (noticed, tried) => `The checks were shown ${tried} wrong results and rejected ${noticed}.`,
    changedChecks: "Checks changed after they were frozen",
    findings: "Findings",
    kinds: {},
    changes: "Changes",
    changeTotals: ({ added, modified, removed }) => `${added} added, ${modified} modified, ${removed} removed.`,
    changeColumns: ["Case", "Change", "Type", "Count", "Properties", "Examples"],
    actions: { add: "added", modify: "modified", remove: "removed" },
    conditions: "Hostile conditions",
    conditionColumns: ["Condition", "Outcome", "Detail"],
    outcomes: {
      held: "held",
      fragile: "FRAGILE",
      waived: "waived",
      "not-applicable": "does not apply",
      "not-tried": "not tried",
    },
    limits: "Known limits",
    noLimits: "The run showed none.",
    analysis: "Failure analysis",
    notVerified: "Not verified",
    none: "None.",
  },
  zh: {
    verdicts: { verified: "已验证", failed: "未通过", unverified: "未验证" },
    verdictMeanings: {
      verified: "程序已运行并通过全部检查；这些检查也能发现漏做的结果。",
      failed: "程序没有通过验证，不交付代码。",
      unverified: "未能证明程序正确。请先在图纸副本上试用。",
    },
    unverifiedLabel: "UNVERIFIED 未验证：cadproof 未能证明这段代码正确，使用前请阅读 REPORT.md。",
    unchecked: (descriptions) => `以下内容检查没有覆盖，请自行核对：${descriptions.join("；")}。`,
    ranOn: (host, target, level) => `运行环境：${host}。目标版本：${target}。验证级别：${level}。`,
    purpose: "功能",
    usage: "加载与调用",
    load: (file) => `在 CAD 中运行 APPLOAD，选择 ${file}。`,
    typeCommand: (name) => `在命令行输入 ${name}。`,
    call: (form) => `调用方式：${form}。`,
    asks: "程序会依次提示：",
    encodedAs: (encoding) => `文件按目标版本保存为 ${encoding} 编码，修改时请保持该编码。`,
    escaped: (characters) => `文件的代码页中没有 ${characters}，已写成 \\U+ 转义；转义后的写法没有运行过。`,
    checks: "检查",
    checkColumns: ["用例", "时机", "检查项", "预期", "实际", "结果"],
    layers: { before: "运行前", after: "运行后" },
    pass: "通过",
    fail: "失败",
    spoiled: (noticed, tried) => `用 ${tried} 个错误结果测试了这些检查，其中 ${noticed} 个被发现。`,
    changedChecks: "冻结后修改过的检查",
    findings: "发现的问题",
    kinds: {
      syntax: "语法错误",
      "unknown-function": "未定义的函数",
      dialect: "不是 AutoLISP 的写法",
      version: "目标版本不支持",
      error: "运行错误",
      "silent-failure": "静默失败",
      "out-of-scope": "超出修改范围",
      "state-leak": "状态未恢复",
      "endless-loop": "死循环",
      "too-slow": "超时",
      limit: "超出限制",
      unsupported: "引擎不支持",
      "weak-checks": "检查太宽松",
      "special-casing": "写死了测试数据",
      "empty-selection": "选择集为空",
      unsafe: "不安全的调用",
      fragile: "不够稳健",
    },
    changes: "图形改动",
    changeTotals: ({ added, modified, removed }) => `新增 ${added} 个，修改 ${modified} 个，删除 ${removed} 个。`,
    changeColumns: ["用例", "改动", "类型", "数量", "特性", "示例"],
    actions: { add: "新增", modify: "修改", remove: "删除" },
    conditions: "不利条件",
    conditionColumns: ["条件", "结果", "说明"],
    outcomes: { held: "正常", fragile: "不稳健", waived: "已免除", "not-applicable": "不适用", "not-tried": "未尝试" },
    risks: {
      "empty-drawing": "图中没有要处理的对象时，程序会出错或留下未恢复的状态。",
      "locked-layer": "目标图层被锁定时，程序会出错或漏做。请先解锁图层。",
      "frozen-layer": "目标图层被冻结时，程序会出错或漏做。请先解冻图层。",
      "object-snaps": "对象捕捉打开时，程序可能出错或画错位置。请先关闭对象捕捉。",
      "rotated-ucs": "UCS 旋转后，程序可能出错或画错位置。请在世界坐标系下运行。",
      "paper-space": "在布局中运行时，程序可能漏做或画到图纸空间。请在模型空间运行。",
      escape: "中途按 Esc 时，程序会出错或留下未恢复的状态。",
      "second-run": "再次运行时，程序会出错或重复绘制。",
    },
    limits: "已知限制",
    noLimits: "本次运行没有发现。",
    analysis: "失败分析",
    notVerified: "未验证的内容",
    none: "无。",
  },
};
