import type { NamedChange } from "../../drawing/diff/changes.ts";
import { isMainEntity } from "../../drawing/drawing.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { stringTag, type Tags } from "../../formats/tags.ts";
import { prin1 } from "../../lisp/printer.ts";
import type { CaseRun } from "./case-run.ts";

/** What a play did, with no handles, so that it can be compared with another play. */
export interface Outcome {
  /** One line for each changed record, variable and file, sorted. */
  changes: string[];
  /** How many entities were added, modified or removed. */
  entities: number;
  /** The returned value, the printed text and what was left selected. */
  answer: string;
  /** The content of the text that it added or changed. */
  texts: string;
}

const rounded = (value: unknown): unknown => (typeof value === "number" ? Math.round(value * 1e6) / 1e6 + 0 : value);

/** A record's content. Anonymous blocks are numbered as they are made, so their names are left out like handles. */
export function contentOf(tags: Tags): string {
  return tags
    .filter(([code, value]) => kindOfCode(code) !== "handle" && !(code === 2 && String(value).startsWith("*")))
    .map(([code, value]) => `${code}=${typeof value === "object" ? value.map(rounded) : rounded(value)}`)
    .join("|");
}

export const isEntityChange = ({ record }: NamedChange): boolean => isMainEntity(record);

export function outcomeOf(play: CaseRun): Outcome {
  const parts = play.changes.flatMap((change) => change.parts);
  const changes = parts.map((part) =>
    part.kind === "variable"
      ? `${part.name} ${part.after}`
      : `${part.action} ${part.record.type} ${contentOf(part.after ?? part.before!)}`,
  );
  const { value, output, selected } = play.answer;
  const files = play.files.map(({ path, bytes }) => `${path} ${Buffer.from(bytes ?? []).toString("latin1")}`);
  return {
    changes: [...changes, ...files].sort(),
    texts: parts.map((part) => (part.kind === "record" ? stringTag(part.after ?? [], 1) : "")).join(" "),
    entities: play.changes.filter(isEntityChange).length,
    answer: [prin1(value), output, ...selected.map(({ tags }) => contentOf(tags)).sort()].join("\n"),
  };
}

export const sameChanges = (a: Outcome, b: Outcome): boolean =>
  a.changes.length === b.changes.length && a.changes.every((line, index) => line === b.changes[index]);

export const sameOutcome = (a: Outcome, b: Outcome): boolean => a.answer === b.answer && sameChanges(a, b);
