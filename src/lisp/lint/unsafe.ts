import { messages } from "../../base/messages/messages.ts";
import type { Catalogue } from "../catalogue.ts";
import { tokensOf } from "../syntax/tokens.ts";
import { ancestorsOf, headOf, type Node, nameOf } from "../syntax/tree.ts";
import type { Risk } from "../values.ts";
import { allNodes, quotedName } from "./program.ts";

const COMMAND_CALLS = /^(command|command-s|vl-cmdf)$/;
const RUNS_ARGUMENT = /^(eval|apply|mapcar|vl-catch-all-apply)$/;

const UNSAFE_COMMANDS: readonly [RegExp, Risk][] = [
  [/^(sh|shell|start|del|notepad|explorer|browser)$/, "startsProgram"],
  [/^(script|scriptcall|netload|appload|arx|vbaload|vbarun|vbastmt)$/, "runsOtherFile"],
  [/^(save|saveas|qsave|saveall|wblock|dxfout|export)$/, "writesDrawing"],
  [/^(quit|close|closeall)$/, "closesDrawing"],
];

/** Matches command names that are also options of other commands, and so count only as a call's first word. */
const ALSO_OPTIONS = /^(start|del|save|close|quit|export)$/;

function commandRisk(text: string, isFirst: boolean): string | undefined {
  const [, prefix = "", name = ""] = /^([_.'-]*)(\S*)/.exec(text.toLowerCase()) ?? [];
  if (ALSO_OPTIONS.test(name) && !prefix.includes(".") && (!isFirst || name === "close")) return undefined;
  const risk = UNSAFE_COMMANDS.find(([names]) => names.test(name))?.[1];
  return risk && messages().lint.riskyCommand(name.toUpperCase(), messages().lisp[risk]);
}

function functionRisk(name: string, catalogue: Catalogue): string | undefined {
  const risk = catalogue.builtin(name)?.unsafe;
  return risk && `${name} ${messages().lisp[risk]}`;
}

/** Returns the risk in a string that may be run as code, by `action_tile`, `read` or the command line. */
function stringRisk(node: Node, text: string, catalogue: Catalogue): string | undefined {
  if (text.trimStart().startsWith("(")) {
    const words = [...tokensOf(text)].map(({ start, end }) => text.slice(start, end).toLowerCase());
    return words.map((word) => functionRisk(word, catalogue)).find(Boolean);
  }
  const { parent } = node;
  if (COMMAND_CALLS.test(headOf(parent))) return commandRisk(text, parent?.items[1] === node);
  const isApplied = [...ancestorsOf(node)].some((outer) => COMMAND_CALLS.test(quotedName(outer.items[1])));
  return isApplied ? commandRisk(text, true) : undefined;
}

function callRisk(node: Node, form: Node): string | undefined {
  const head = headOf(node);
  if (head === "load") return messages().lint.loadRuns;
  if (head === "open") return /^r$/i.test(String(node.items[2]?.value)) ? undefined : messages().lint.openOverwrites;
  if (head !== "read") return undefined;
  const isRun =
    RUNS_ARGUMENT.test(headOf(node.parent)) || [...allNodes([form])].some((other) => headOf(other) === "eval");
  return isRun ? messages().lint.readRuns : undefined;
}

/**
 * Yields what a top-level form can do outside the drawing. Quoted data counts, since it can be evaluated later; comments and
 * ordinary strings do not.
 */
export function* risksIn(form: Node, catalogue: Catalogue): Generator<[Node, string]> {
  for (const node of allNodes([form])) {
    const name = nameOf(node);
    const risk =
      typeof node.value === "string"
        ? stringRisk(node, node.value, catalogue)
        : (functionRisk(name, catalogue) ?? callRisk(node, form));
    if (risk) yield [node, risk];
  }
}
