import { problem } from "../problem.ts";

export const rules = {
  badRule: (number: number, cause: string, suggestion: string) =>
    problem(`task.yaml: rule ${number}: ${cause}`, suggestion || "docs/rules.md describes rules."),
  badFormula: (formula: string, cause: string) => problem(`The formula "${formula}" cannot be read: ${cause}.`),
  noOperator: (operator: string) => `there is no operator ${operator}`,
  noFunction: (name: string, known: string[]) => `there is no function ${name}; use one of ${known.join(", ")}`,
  notOneValue: "it is not one value",
  noName: (name: string) => `No entity has a property "${name}".`,
  saysNothing: "It needs becomes, keeps, removed, adds, result, prints, lines, file or accepts.",
  needsSubject: "It needs each or for, with a selector.",
  needsFile: "row and heading need file.",
  needsAnswer: "answer and accepts go together.",
  noSuchAnswer: (number: number) => `inputs has no answer ${number}.`,
  groupsCannotChange: "groupBy cannot go with becomes, keeps, removed or open.",
  needsOrder: "index needs order.",
  noSubject: (number: number) =>
    problem(
      `Rule ${number} is about nothing in the task's own drawing.`,
      "Check its selector, and put such an entity in the fixture.",
    ),
  label: (number: number) => (number ? `rule ${number}` : "the rules"),
  noBreach: "no breach",
  holdsFor: (count: number) => `holds for ${count}`,
  wrongValue: (entity: string, prop: string, actual: string, expected: string) =>
    `${prop} of ${entity} is ${actual}, and should be ${expected}`,
  notRemoved: (entity: string) => `${entity} is not erased`,
  gone: (entity: string) => `${entity} is erased`,
  notAdded: (entity: string | undefined, wanted: string, nearest?: string, unmet?: string) =>
    `it should add${entity ? `, for ${entity},` : ""} ${wanted}${nearest ? `; the nearest, ${nearest}, does not meet: ${unmet}` : ", and adds none"}`,
  strayAddition: (entity: string) => `no rule asks for the new ${entity}`,
  strayChange: (entity: string, prop: string, before: string, after: string) =>
    `no rule asks for the change to ${entity}, whose ${prop} went from ${before} to ${after}`,
  strayRemoval: (entity: string) => `no rule asks for ${entity} to be erased`,
  hasInstead: (wanted: string, actual: string) => `${wanted} (it has ${actual})`,
  andOthers: (failure: string, count: number) => `${failure}; the rule fails for ${count} more too`,
  wrongResult: (actual: string, expected: string) => `the result is ${actual}, and should be ${expected}`,
  notPrinted: (expected: string, actual: string) => `"${expected}" is not in the printed "${actual.slice(0, 200)}"`,
  noLine: (line: string, next: string) =>
    `the line "${line}" is not printed in its place${next && `, but "${next}" is`}`,
  spareLine: (line: string) => `no rule asks for the printed line "${line}"`,
  noFile: (name: string) => `${name} is not written`,
  noRow: (name: string, row: string, next: string) => `${name} lacks the row "${row}"${next && `, and has "${next}"`}`,
  spareRow: (name: string, row: string) => `no rule asks for the row "${row}" of ${name}`,
};
