import type { FileChange } from "../../autocad/sandbox.ts";
import type { SourceLocation } from "../../base/findings.ts";
import { groupBy } from "../../base/lists.ts";
import type { NamedChange } from "../../drawing/diff/changes.ts";
import { isTableName } from "../../drawing/drawing.ts";
import { formatValue, type PropValue } from "../../drawing/objects/index.ts";
import type { ChangeCounts, ChangeGroup } from "../result.ts";

const EXAMPLES = 3;
const MOST_VALUES = 16;
const LONGEST_VALUE = 80;

function short(value: PropValue = null): string {
  const text = formatValue(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function describeChange({ action, label, props }: NamedChange): string {
  if (action !== "modify") return label;
  return `${label} (${props
    .slice(0, EXAMPLES)
    .map(({ name, detail, before, after }) => `${detail ?? name} ${short(before)} → ${short(after)}`)
    .join(", ")})`;
}

const valuesOf = ({ props }: NamedChange): string =>
  props
    .slice(0, MOST_VALUES)
    .map(({ name, after }) => `${name}=${short(after)}`)
    .join(" ");

const propNames = (change: NamedChange): string[] =>
  change.action === "modify" ? [...new Set(change.props.map(({ name }) => name))] : [];

/** Returns a key that is equal for changes with the same action, type and properties. */
export const kindOf = (change: NamedChange): string => `${change.action} ${change.type} ${propNames(change)}`;

/** Finds the new layers, styles and blocks that other changes refer to, and so were made only to support them. */
export function supportingChanges(changes: readonly NamedChange[]): Set<NamedChange> {
  const entries = changes.filter(({ action, record }) => action === "add" && isTableName(record.type));
  const users = changes.filter(({ action, record }) => action !== "remove" && record.type !== "SYSVAR");
  const isUsed = (entry: NamedChange): boolean =>
    users.some(
      (user) =>
        user !== entry &&
        user.parts.some(
          (part) =>
            part.kind === "record" &&
            part.after?.some(
              ([code, value]) => code !== 1 && String(value).toUpperCase() === entry.record.name.toUpperCase(),
            ),
        ),
    );
  return new Set(entries.filter(isUsed));
}

export function changeGroups(
  caseName: string,
  changes: readonly NamedChange[],
  files: readonly FileChange[],
  writtenAt?: ReadonlyMap<string, SourceLocation | undefined>,
): ChangeGroup[] {
  const linesOf = (group: readonly NamedChange[]): string[] => {
    const places = group.flatMap(({ record }) => writtenAt?.get(record.handle) ?? []);
    return [...new Set(places.map(({ file, line }) => `${file}:${line}`))];
  };
  const ofDrawing = groupBy(changes, kindOf).map((group) => ({
    case: caseName,
    action: group[0]!.action,
    type: group[0]!.type.toUpperCase(),
    props: propNames(group[0]!),
    count: group.length,
    examples: group.slice(0, EXAMPLES).map(describeChange),
    ...(group[0]?.action === "add" && { values: group.slice(0, EXAMPLES).map(valuesOf) }),
    ...(writtenAt && { lines: linesOf(group) }),
  }));
  const ofFiles = files.map(({ action, path }) => ({
    case: caseName,
    action,
    type: "FILE",
    props: [],
    count: 1,
    examples: [path],
  }));
  return [...ofDrawing, ...ofFiles];
}

export function changeCounts(groups: readonly ChangeGroup[]): ChangeCounts {
  const total = (action: ChangeGroup["action"]): number =>
    groups.reduce((sum, group) => sum + (group.action === action ? group.count : 0), 0);
  return { added: total("add"), modified: total("modify"), removed: total("remove") };
}
