// Formats a verb's reply as text: one line for each value, and one for each item of a list.
import { isMapping } from "../../base/lists.ts";
import type { Reply } from "../../verbs/index.ts";

function inline(value: unknown): string {
  if (typeof value === "string") return /[\s\p{Cc}]|^$/u.test(value) ? JSON.stringify(value) : value;
  if (Array.isArray(value)) return value.map(inline).join(value.some((item) => typeof item === "object") ? ";" : ",");
  return isMapping(value) ? `{${pairs(value)}}` : String(value);
}

function pairs({ path, type, props, ...rest }: Record<string, unknown>): string {
  const isNode = typeof path === "string" && isMapping(props) && !rest.command;
  const values = Object.entries(isNode ? { ...props, handle: undefined } : { path, type, props, ...rest }).filter(
    ([, value]) => value !== undefined,
  );
  return [...(isNode ? [path, type] : []), ...values.map(([name, value]) => `${name}=${inline(value)}`)].join(" ");
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === "object" && value !== null && Object.values(value).every(isEmpty));

/** Formats the result for one drawing of a set, under that drawing's name. */
function drawingLines({ file, ...reply }: Reply): string[] {
  const lines = [describeReply(reply), reply.error?.message, reply.error?.suggestion].filter(Boolean).join("\n");
  return [`  ${file}`, ...(lines ? lines.split("\n").map((line) => `    ${line}`) : [])];
}

export function describeReply({ ok: _ok, error: _error, ...reply }: Reply): string {
  if (typeof reply.text === "string") return reply.text;
  return Object.entries(reply)
    .flatMap(([name, value]) => {
      if (isEmpty(value) || (name === "truncated" && !value)) return [];
      if (Array.isArray(value) && value.every(isMapping)) {
        const isSet = /^(files|failures)$/.test(name) && value.every((item) => "file" in item);
        return [`${name}:`, ...value.flatMap((item) => (isSet ? drawingLines(item) : `  ${pairs(item)}`))];
      }
      return `${name}: ${isMapping(value) ? pairs(value) : typeof value === "string" ? value : inline(value)}`;
    })
    .join("\n");
}
