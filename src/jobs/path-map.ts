import { join } from "node:path";
import { UsageError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";

const partsOf = (path: string): string[] => path.split(/[\\/]+/).filter(Boolean);

/** Makes a function that turns another machine's path into this one's, from rules such as `P:\plans=/mnt/plans`. */
export function pathMapper(rules: readonly string[]): (path: string) => string {
  const pairs = rules.map((rule) => {
    const [, from, to] = /^(.+?)=(.+)$/.exec(rule) ?? [];
    if (!from || !to) throw new UsageError("usage", ...messages().jobs.badPathRule(rule));
    return { from: partsOf(from.toLowerCase()), to };
  });
  return (path) => {
    const parts = partsOf(path);
    const pair = pairs.find(({ from }) => from.every((part, index) => part === parts[index]?.toLowerCase()));
    return pair ? join(pair.to, ...parts.slice(pair.from.length)) : path;
  };
}
