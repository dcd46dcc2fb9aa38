import type { rules as english } from "../en/rules.ts";
import { problem } from "../problem.ts";

export const rules: typeof english = {
  badRule: (number, cause, suggestion) =>
    problem(`task.yaml：规则 ${number}：${cause}`, suggestion || "规则的写法见 docs/rules.md。"),
  badFormula: (formula, cause) => problem(`无法理解公式“${formula}”：${cause}。`),
  noOperator: (operator) => `没有运算符 ${operator}`,
  noFunction: (name, known) => `没有函数 ${name}，可用的函数有 ${known.join("、")}`,
  notOneValue: "它不是单个值",
  noName: (name) => `任何对象都没有特性“${name}”。`,
  saysNothing: "需要 becomes、keeps、removed、adds、result、prints、lines、file 或 accepts 之一。",
  needsSubject: "需要用 each 或 for 给出选择器。",
  needsFile: "row 和 heading 需要与 file 一起使用。",
  needsAnswer: "answer 和 accepts 必须同时给出。",
  noSuchAnswer: (number) => `inputs 中没有第 ${number} 个输入。`,
  groupsCannotChange: "groupBy 不能与 becomes、keeps、removed 或 open 同用。",
  needsOrder: "index 需要与 order 一起使用。",
  noSubject: (number) =>
    problem(`任务自身的图形中没有规则 ${number} 所指的对象。`, "请检查它的选择器，并在测试图形中加入这样的对象。"),
  label: (number) => (number ? `规则 ${number}` : "各条规则"),
  noBreach: "没有违反",
  holdsFor: (count) => `对 ${count} 个对象成立`,
  wrongValue: (entity, prop, actual, expected) => `${entity} 的 ${prop} 是 ${actual}，应为 ${expected}`,
  notRemoved: (entity) => `${entity} 没有被删除`,
  gone: (entity) => `${entity} 被删除了`,
  notAdded: (entity, wanted, nearest, unmet) =>
    `没有${entity ? `为 ${entity} ` : ""}新建这样的对象：${wanted}${nearest ? `；${nearest} 不符合：${unmet}` : ""}`,
  strayAddition: (entity) => `没有哪条规则要求新建 ${entity}`,
  strayChange: (entity, prop, before, after) =>
    `没有哪条规则要求改动 ${entity}，而它的 ${prop} 从 ${before} 变成了 ${after}`,
  strayRemoval: (entity) => `没有哪条规则要求删除 ${entity}`,
  hasInstead: (wanted, actual) => `${wanted}（实际为 ${actual}）`,
  andOthers: (failure, count) => `${failure}；另有 ${count} 个对象也不符合这条规则`,
  wrongResult: (actual, expected) => `返回值是 ${actual}，应为 ${expected}`,
  notPrinted: (expected, actual) => `输出的“${actual.slice(0, 200)}”中没有“${expected}”`,
  noLine: (line, next) => `没有在应有的位置输出“${line}”${next && `，而是输出了“${next}”`}`,
  spareLine: (line) => `没有规则要求输出“${line}”`,
  noFile: (name) => `没有写出 ${name}`,
  noRow: (name, row, next) => `${name} 缺少一行“${row}”${next && `，却有“${next}”`}`,
  spareRow: (name, row) => `没有哪条规则要求 ${name} 中的“${row}”这一行`,
};
