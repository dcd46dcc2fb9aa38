import type { FileChange } from "../../autocad/sandbox.ts";
import { UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { entryOf, groupBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Problem } from "../../base/messages/problem.ts";
import { isListed, type NamedChange } from "../../drawing/diff/changes.ts";
import { propChanges } from "../../drawing/diff/props.ts";
import { type Drawing, isMainEntity } from "../../drawing/drawing.ts";
import { formatValue } from "../../drawing/objects/index.ts";
import { matches, parseSelector, type Selector, unknownProps } from "../../drawing/selectors/index.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { wcmatch } from "../../lisp/wildcard.ts";
import type { ScopeRule, Task } from "../task/task.ts";
import { describeChange, supportingChanges } from "./change-groups.ts";

/** What a run did, in the engine or in a real CAD program. */
interface Effects {
  session: { drawing: Drawing };
  changes: readonly NamedChange[];
  files: readonly FileChange[];
}

const FILE_SELECTOR = /^\s*file\s*(?:\[\s*name\s*=\s*"?([^\]"]*)"?\s*\])?\s*$/i;

const selectors = new WeakMap<ScopeRule, Selector>();

export const selectorOf = (rule: ScopeRule): Selector => entryOf(selectors, rule, () => parseSelector(rule.select));

export const drawingRules = (task: Task): ScopeRule[] =>
  (task.mayChange ?? []).filter(({ select }) => !FILE_SELECTOR.test(select));

export function checkScopeRules(task: Task): void {
  for (const rule of drawingRules(task)) {
    try {
      const [unknown] = unknownProps(selectorOf(rule), rule.props ?? []);
      if (unknown) throw new UsageError("bad-task", ...messages().verify.noSuchProp(rule.select, unknown));
    } catch (error) {
      const { message, suggestion } = error as UsageError;
      throw new UsageError("bad-task", `task.yaml: mayChange: ${message}`, suggestion);
    }
  }
}

export function undo(drawing: Drawing, change: NamedChange): void {
  for (const part of change.parts.toReversed()) drawing.journal.revert(part);
}

/** Maps each change to the `mayChange` rules that allow it. `add` is matched after the run, other actions before. */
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

/** Whether a change is to a system variable. Drawing properties, such as the title, are stored alike but do not count. */
const isVariable = ({ record }: NamedChange): boolean => record.type === "SYSVAR" && !isSummaryVariable(record.name);

/** Reports system variables that the routine left changed and that `mayChange` does not list. */
export function stateLeaks(task: Task, run: Effects): Finding[] {
  const altered = rulesFor(task, run.session.drawing, run.changes.filter(isVariable));
  return [...altered]
    .filter(([, rules]) => rules.length === 0)
    .map(([{ record, props }]) =>
      stateLeak(record.name, formatValue(props[0]?.after ?? null), formatValue(props[0]?.before ?? null)),
    );
}

export function stateLeak(name: string, after: string, before: string): Finding {
  const [message, suggestion] = messages().verify.variableLeft(name, after, before);
  return { kind: "state-leak", severity: "error", message, suggestion };
}

/** Reports attributes left behind when `entmod` moved their insert, which checks of the insert's position miss. */
export function strandedAttributes({ conditions }: Task, { changes, session }: Effects): Finding[] {
  const stranded = changes.filter(
    ({ action, record, props }) =>
      action === "modify" &&
      record.type === "INSERT" &&
      props.some(({ name }) => name === "position") &&
      !props.some(({ name, codes }) => name === "attributes" && (codes.includes(10) || codes.includes(11))) &&
      session.drawing.subEntities(record).some(({ type }) => type === "ATTRIB"),
  );
  if (stranded.length === 0 || conditions["attributes-follow"] === "waive") return [];
  const [message, suggestion] = messages().verify.strandedAttributes(stranded.length, stranded[0]?.label ?? "");
  return [{ kind: "fragile", severity: "error", message, suggestion }];
}

const outOfScope = ([message, suggestion]: Problem): Finding => ({
  kind: "out-of-scope",
  severity: "error",
  message,
  suggestion,
});

function strayFiles(task: Task, run: Effects): Finding[] {
  const allows = ({ action, select }: ScopeRule, file: FileChange): boolean => {
    const match = FILE_SELECTOR.exec(select);
    return (
      action === file.action && match !== null && wcmatch(file.path.toUpperCase(), (match[1] ?? "*").toUpperCase())
    );
  };
  return run.files
    .filter((file) => !task.mayChange!.some((rule) => allows(rule, file)))
    .map(({ action, path }) => outOfScope(messages().verify.strayFile(action, path)));
}

/**
 * Splits the change to a block into the changes of its entities, which a rule with `inBlock` selects. They have no `parts` to
 * undo, since undoing the block's change undoes them.
 */
function changesInBlock(drawing: Drawing, change: NamedChange): NamedChange[] {
  if (change.action !== "modify" || change.record.type !== "BLOCK_RECORD") return [];
  const parts = change.parts.filter((part) => part.kind === "record");
  const entityOf = ({ record }: (typeof parts)[number]) => (record.parent === change.record ? record : record.parent);
  return groupBy(parts, (part) => entityOf(part)?.handle ?? "").flatMap((group) => {
    const record = group[0] && entityOf(group[0]);
    if (!record || !isMainEntity(record)) return [];
    const props = group.flatMap(({ record: part, before, after }) => {
      const own = before && after ? propChanges(drawing, part, before, after) : undefined;
      if (part === record) return own ?? [];
      const name = part.type === "ATTRIB" ? "attributes" : "points";
      return change.props.filter((prop) => prop.record === part).map((prop) => ({ ...prop, name }));
    });
    const action = group.find((part) => part.record === record)?.action ?? "modify";
    return { ...change, action, record, props, parts: [] };
  });
}

export function scopeFindings(task: Task, run: Effects): Finding[] {
  if (!task.mayChange) return [];
  // A new APPID needs no rule of its own, since xdata cannot be written without registering its application.
  const registered = [...supportingChanges(run.changes)].filter(({ record }) => record.type === "APPID");
  const { drawing } = run.session;
  const changes = run.changes.filter((change) => !isVariable(change) && !registered.includes(change));
  const members = changes.flatMap((change) => changesInBlock(drawing, change));
  const covered = rulesFor(task, drawing, [...changes, ...members]);
  const strayPart = (change: NamedChange): NamedChange[] => {
    const rules = covered.get(change) ?? [];
    if (rules.length === 0) return [change];
    const props = change.props.filter((prop) => !rules.some((rule) => !rule.props || isListed(prop, rule.props)));
    return change.action === "modify" && props.length ? [{ ...change, props }] : [];
  };
  const allowed = new Set(members.flatMap((member) => (strayPart(member).length ? [] : member.record)));
  const strays = changes.flatMap(strayPart).flatMap((change) => {
    if (change.action !== "modify" || change.record.type !== "BLOCK_RECORD") return change;
    const props = change.props.filter(({ record }) => !allowed.has(record) && !allowed.has(record.parent ?? record));
    return props.length ? { ...change, props } : [];
  });
  const groups = groupBy(
    strays,
    ({ action, type, props }) => `${action} ${type} ${action === "modify" && props.map(({ name }) => name)}`,
  );
  const findings = groups.map((group) => {
    const { action, type, props } = group[0]!;
    const names = action === "modify" ? [...new Set(props.map(({ name }) => name))].join(", ") : "";
    return outOfScope(
      messages().verify.strayChange(action, names, group.length, type.toUpperCase(), describeChange(group[0]!)),
    );
  });
  return [...findings, ...strayFiles(task, run)];
}
