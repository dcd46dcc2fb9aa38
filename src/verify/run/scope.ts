import { UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { isListed, type NamedChange } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { formatValue } from "../../drawing/objects/index.ts";
import { matches, parseSelector, type Selector, unknownProps } from "../../drawing/selectors/index.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { wcmatch } from "../../lisp/wildcard.ts";
import { groupBy } from "../sample.ts";
import type { ScopeRule, Task } from "../task/task.ts";
import type { CaseRun } from "./case-run.ts";
import { describeChange, supportingChanges } from "./change-groups.ts";

const FILE_SELECTOR = /^\s*file\s*(?:\[\s*name\s*=\s*"?([^\]"]*)"?\s*\])?\s*$/i;
const PAST_TENSE = { add: "Added", modify: "Changed", remove: "Removed" };

const selectors = new WeakMap<ScopeRule, Selector>();

export function selectorOf(rule: ScopeRule): Selector {
  if (!selectors.has(rule)) selectors.set(rule, parseSelector(rule.select));
  return selectors.get(rule)!;
}

export const drawingRules = (task: Task): ScopeRule[] =>
  (task.mayChange ?? []).filter(({ select }) => !FILE_SELECTOR.test(select));

export function checkScopeRules(task: Task): void {
  for (const rule of drawingRules(task)) {
    try {
      const [unknown] = unknownProps(selectorOf(rule), rule.props ?? []);
      if (unknown)
        throw new UsageError("bad-task", `${rule.select} has no property "${unknown}".`, "See: cadproof help");
    } catch (error) {
      const { message, suggestion } = error as UsageError;
      throw new UsageError("bad-task", `task.yaml: mayChange: ${message}`, suggestion);
    }
  }
}

export function undo(drawing: Drawing, change: NamedChange): void {
  for (const part of change.parts.toReversed()) drawing.journal.revert(part);
}

/** The rules that cover each change. `add` is matched as the drawing is, and the others as it was. */
export function rulesFor(task: Task, drawing: Drawing, changes: readonly NamedChange[]): Map<NamedChange, ScopeRule[]> {
  const rules = drawingRules(task);
  const matching = (change: NamedChange): [NamedChange, ScopeRule[]] => [
    change,
    rules.filter((rule) => rule.action === change.action && matches(drawing, change.record, selectorOf(rule))),
  ];
  const added = changes.filter(({ action }) => action === "add").map(matching);
  const mark = drawing.journal.mark();
  for (const change of changes.toReversed()) undo(drawing, change);
  const others = changes.filter(({ action }) => action !== "add").map(matching);
  drawing.journal.rollback(mark);
  return new Map([...added, ...others]);
}

/** The drawing's properties are stored as variables, but are its content. */
const isVariable = ({ record }: NamedChange): boolean => record.type === "SYSVAR" && !isSummaryVariable(record.name);

/** System variables that were left altered, and that `mayChange` does not list. */
export function stateLeaks(task: Task, play: CaseRun): Finding[] {
  const altered = rulesFor(task, play.session.drawing, play.changes.filter(isVariable));
  return [...altered]
    .filter(([, rules]) => rules.length === 0)
    .map(([{ record, props }]) => ({
      kind: "state-leak",
      severity: "error",
      message: `${record.name} is left at ${formatValue(props[0]!.after ?? null)}; it was ${formatValue(props[0]!.before ?? null)}.`,
      suggestion:
        "Save it with getvar and restore it, in *error* too. If the request asks for it, list it in mayChange.",
    }));
}

/** entmod moves an insert without its attributes, and checks of the insert's position do not see that. */
export function strandedAttributes({ changes, session }: CaseRun): Finding[] {
  const stranded = changes.filter(
    ({ action, record, props }) =>
      action === "modify" &&
      record.type === "INSERT" &&
      props.some(({ name }) => name === "position") &&
      !props.some(({ name, codes }) => name === "attributes" && (codes.includes(10) || codes.includes(11))) &&
      session.drawing.subEntities(record).some(({ type }) => type === "ATTRIB"),
  );
  if (stranded.length === 0) return [];
  const message = `${stranded.length} INSERT moved, but their attributes stayed where they were: ${stranded[0]!.label}.`;
  return [{ kind: "fragile", severity: "warning", message, suggestion: "Move a block with vla-Move or MOVE." }];
}

function outOfScope(message: string): Finding {
  const suggestion = "Change only what mayChange lists.";
  return { kind: "out-of-scope", severity: "error", message, suggestion };
}

function strayFiles(task: Task, play: CaseRun): Finding[] {
  const allows = ({ action, select }: ScopeRule, file: CaseRun["files"][number]): boolean => {
    const match = FILE_SELECTOR.exec(select);
    return (
      action === file.action && match !== null && wcmatch(file.path.toUpperCase(), (match[1] ?? "*").toUpperCase())
    );
  };
  return play.files
    .filter((file) => !task.mayChange!.some((rule) => allows(rule, file)))
    .map(({ action, path }) => ({
      ...outOfScope(`${PAST_TENSE[action]} the file ${path}, which no rule "file[name=…]" allows.`),
      suggestion: `If the request asks for it, add to mayChange: { action: ${action}, select: "file[name=${path}]" }`,
    }));
}

export function scopeFindings(task: Task, play: CaseRun): Finding[] {
  if (!task.mayChange) return [];
  // Xdata cannot be written without registering its application, so the rule for the xdata decides.
  const registered = [...supportingChanges(play.changes)].filter(({ record }) => record.type === "APPID");
  const covered = rulesFor(
    task,
    play.session.drawing,
    play.changes.filter((change) => !isVariable(change) && !registered.includes(change)),
  );
  const strays = [...covered].flatMap(([change, rules]): NamedChange[] => {
    if (rules.length === 0) return [change];
    const props = change.props.filter((prop) => !rules.some((rule) => !rule.props || isListed(prop, rule.props)));
    return change.action === "modify" && props.length ? [{ ...change, props }] : [];
  });
  const groups = groupBy(
    strays,
    ({ action, type, props }) => `${action} ${type} ${action === "modify" && props.map(({ name }) => name)}`,
  );
  const findings = groups.map((group) => {
    const { action, type, props } = group[0]!;
    const what = action === "modify" ? `${[...new Set(props.map(({ name }) => name))].join(", ")} of ` : "";
    const example = describeChange(group[0]!);
    return outOfScope(
      `${PAST_TENSE[action]} ${what}${group.length} ${type.toUpperCase()} outside mayChange: ${example}.`,
    );
  });
  return [...findings, ...strayFiles(task, play)];
}
