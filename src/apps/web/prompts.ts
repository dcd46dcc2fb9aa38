import type { Item } from "../../render/display-list.ts";
import type { TaskInput } from "../../verify/task/task.ts";
import { nearestOn, type Point } from "./hit-test.ts";

/** The options of a prompt such as `[Yes/No]` or `[是(Y)/否(N)]`, with what a drafter would type for each. */
export function keywordsIn(prompt: string): { label: string; answer: string }[] {
  const labels = /\[([^\]]+)\]/.exec(prompt)?.[1]?.split("/") ?? [];
  return labels.map((label) => ({
    label,
    answer: (/[(（](\w+)[)）]/.exec(label)?.[1] ?? /[A-Z0-9]+/.exec(label)?.[0] ?? label).trim(),
  }));
}

export const wantsObjects = (prompt: string): boolean => /select|选/i.test(prompt) && !/point|corner|点/i.test(prompt);

/** The star makes them world coordinates, whatever the drawing's UCS. */
const typedPoint = (point: Point): string => `*${point.map((value) => Number(value.toFixed(8))).join()}`;

/** `parts` are the items of the entity that was clicked. On a plain curve the place counts too, as it does for TRIM. */
export function answerByClick(prompt: string, point: Point, parts: readonly Item[]): TaskInput {
  const [first] = parts;
  if (!first || !wantsObjects(prompt)) return typedPoint(point);
  const isOneCurve = parts.length === 1 && first.kind === "stroke" && prompt !== "Select objects:";
  return isOneCurve ? { pick: typedPoint(nearestOn(first.path, point)) } : { select: `entity[handle=${first.handle}]` };
}

const handleIn = (selector: string): string => selector.replace(/^entity\[handle=(\w+)\]$/, "$1");

export function answerText(answer: TaskInput): string {
  if (typeof answer === "string") return answer.replace(/^\*(?=-?\d)/, "").replace(/(?<=\.\d{4})\d+/g, "") || "↵";
  return "cancel" in answer ? "Esc" : "select" in answer ? `#${handleIn(answer.select)}` : answerText(answer.pick);
}

/** The entities and points that were clicked. */
export function pointedAt(answers: readonly TaskInput[]): { handles: string[]; points: Point[] } {
  const texts = answers.flatMap((answer) =>
    typeof answer === "string" ? answer : "pick" in answer ? answer.pick : [],
  );
  return {
    handles: answers.flatMap((answer) =>
      typeof answer === "object" && "select" in answer ? handleIn(answer.select) : [],
    ),
    points: texts
      .filter((text) => /^\*[-\d.e]+,[-\d.e]+$/.test(text))
      .map((text) => text.slice(1).split(",").map(Number) as unknown as Point),
  };
}
