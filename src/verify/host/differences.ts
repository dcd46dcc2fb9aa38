// Finds the differences between running a case in a real CAD program and in the embedded engine.

import type { ChangeGroup, CheckResult, Difference, VerifyResult } from "../result.ts";
import { changeGroups } from "../run/change-groups.ts";
import type { HostRun } from "./case-run.ts";

const LONGEST_SHOWN = 300;

/** Removes the ids from printed entity names, selection sets and objects, since they differ between any two runs. */
const comparable = (text: string): string =>
  text.replace(/<(Entity name|Selection set|VLA-OBJECT)[^>]*>/g, "<$1>").trim();

const describeChanges = (groups: readonly ChangeGroup[]): string =>
  groups
    .filter(({ type }) => type !== "FILE")
    .map(
      ({ action, count, type, props }) => `${action} ${count} ${type}${props.length ? ` (${props.toSorted()})` : ""}`,
    )
    .sort()
    .join(", ") || "nothing";

const describeCheck = (check: CheckResult | undefined): string =>
  check ? `${check.actual} (${check.pass ? "pass" : "FAIL"})` : "not made";

/** Gives each check a unique key. Checks with the same label are told apart by their order. */
function keyed(checks: readonly CheckResult[]): Map<string, CheckResult> {
  const turns = new Map<string, number>();
  return new Map(
    checks.map((check) => {
      const name = `${check.layer === "before" ? "precondition" : "check"} "${check.label}"`;
      const turn = (turns.get(name) ?? 0) + 1;
      turns.set(name, turn);
      return [turn > 1 ? `${name} #${turn}` : name, check];
    }),
  );
}

export function differencesIn(embedded: VerifyResult, run: HostRun): Difference[] {
  const { name } = run.taskCase;
  const own = embedded.cases.find((each) => each.name === name);
  if (!own) return [];
  const [here, there] = [keyed(embedded.checks.filter((check) => check.case === name)), keyed(run.checks)];
  const pairs: [string, string, string][] = [
    ["value", own.value, run.value],
    ["output", own.output, run.output.slice(0, Math.max(own.output.length, 20_000))],
    [
      "changes",
      describeChanges(embedded.changeGroups.filter((group) => group.case === name)),
      describeChanges(changeGroups(name, run.changes, [])),
    ],
    ...[...new Set([...here.keys(), ...there.keys()])].map((key): [string, string, string] => [
      key,
      describeCheck(here.get(key)),
      describeCheck(there.get(key)),
    ]),
  ];
  return pairs
    .filter(([, a, b]) => comparable(a) !== comparable(b))
    .map(([what, a, b]) => ({
      case: name,
      what,
      embedded: a.slice(0, LONGEST_SHOWN),
      host: b.slice(0, LONGEST_SHOWN),
    }));
}
