import type { Input } from "../autocad/input/queue.ts";

/** Parses an input: typed text, or `{select: SELECTOR}`, `{pick: x,y}` or `{cancel: true}`, with or without JSON's quotes. */
export function parseInput(text: string): Input {
  const [, key, value = ""] = /^\{\s*"?(select|pick|cancel)"?\s*:\s*(.*?)\s*\}$/s.exec(text) ?? [];
  if (!key) return text;
  const given = /^"(?:[^"\\]|\\["\\])*"$/.test(value) ? (JSON.parse(value) as string) : value;
  return key === "cancel" ? { cancel: true } : key === "pick" ? { pick: given } : { select: given };
}
