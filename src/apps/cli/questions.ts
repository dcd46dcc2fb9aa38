// Asks the agent's questions on the terminal, and reads the answers as lines of text.
import type { Answers, Question } from "../../agent/events.ts";

export const isYes = (typed: string): boolean => /^(y|yes|是)$/i.test(typed.trim());

export function questionText({ label, type, options = [], default: usual }: Question): string {
  if (type === "confirm") return `${label} [y/N]`;
  return [label + (usual ? ` [${usual}]` : ""), ...options.map((option, index) => `  ${index + 1}. ${option}`)].join(
    "\n",
  );
}

/** Parses a typed answer. An option is chosen by its text or number. Returns undefined for an invalid number. */
export function answerTo(
  { type, options = [], default: usual = "" }: Question,
  typed: string,
): Answers[string] | undefined {
  if (type === "confirm") return isYes(typed);
  const answer = typed || usual;
  const pick = (word: string): string => (options.includes(word) ? word : (options[Number(word) - 1] ?? word));
  if (type === "choices") return answer.split(/\s*[,，]\s*/).map(pick);
  if (type !== "number") return pick(answer);
  return answer && Number.isFinite(Number(answer)) ? Number(answer) : undefined;
}
