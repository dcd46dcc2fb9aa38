import { isAbsolute } from "node:path";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { readGuessedText } from "../../base/decode.ts";
import { errorInfo } from "../../base/errors.ts";
import { realLocation } from "../../base/files.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { princ } from "../../lisp/printer.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { codeIn } from "../../lisp/syntax/tree.ts";
import type { Value } from "../../lisp/values.ts";
import { isStep, type Moment } from "./execution.ts";

const HIT_CONDITION = /^\s*(>=|>|==?|%)?\s*(\d+)\s*$/;

type Breakpoint = Omit<DebugProtocol.SourceBreakpoint, "line"> & { id: number };

/** What a breakpoint needs in order to test its condition or log a message. */
export interface Surroundings {
  evaluate(text: string): Value;
  log(text: string): void;
}

function countMatches(condition: string, count: number): boolean {
  const [, operator, digits] = HIT_CONDITION.exec(condition) ?? [];
  const number = Number(digits);
  if (operator === "%") return count % number === 0;
  return operator === ">" ? count > number : operator === ">=" ? count >= number : count === number;
}

export class Breakpoints {
  /** The kinds of failure that stop a run. */
  failures = new Set(["error", "silent"]);
  private readonly byFile = new Map<string, Map<number, Breakpoint>>();
  private byFunction = new Map<string, Breakpoint>();
  private readonly keys = new Map<string, string>();
  private readonly hits = new Map<Breakpoint, number>();
  private lastId = 0;

  /** Sets a file's breakpoints. Each moves down to the first line on which something is evaluated. */
  setInFile(path: string, wanted: readonly DebugProtocol.SourceBreakpoint[]): DebugProtocol.Breakpoint[] {
    const words = messages().editor;
    const inFile = new Map<number, Breakpoint>();
    this.byFile.set(this.keyOf(path), inFile);
    let lines: number[];
    try {
      const { forms } = parseSource(readGuessedText(path).text, path);
      lines = codeIn(forms).flatMap((form) => (isStep(form) ? form.line : []));
    } catch (error) {
      return wanted.map(() => ({ verified: false, message: errorInfo(error).message }));
    }
    return wanted.map((breakpoint) => {
      const line = lines.find((each) => each >= breakpoint.line);
      if (line === undefined) return { verified: false, message: words.noCodeHere };
      if (!HIT_CONDITION.test(breakpoint.hitCondition || "1")) return { verified: false, message: words.badHitCount };
      const id = ++this.lastId;
      inFile.set(line, { ...breakpoint, id });
      return { id, verified: true, line };
    });
  }

  setOnFunctions(wanted: readonly DebugProtocol.FunctionBreakpoint[]): DebugProtocol.Breakpoint[] {
    const numbered = wanted.map((breakpoint) => ({ ...breakpoint, id: ++this.lastId }));
    this.byFunction = new Map(numbered.map((breakpoint) => [breakpoint.name.trim().toUpperCase(), breakpoint]));
    return numbered.map(({ id }) => ({ id, verified: true }));
  }

  /** Resets the breakpoints' hit counts. Call it when the run starts again. */
  resetCounts(): void {
    this.hits.clear();
  }

  /** Returns the id of the breakpoint that stops the run at the start of this line, if one does. */
  hit({ site, entering }: Moment, surroundings: Surroundings): number | undefined {
    const onLine = this.byFile.get(this.keyOf(site.source.file))?.get(site.line);
    const onFunction = entering ? this.byFunction.get(entering) : undefined;
    if (onLine && this.stops(onLine, surroundings)) return onLine.id;
    return onFunction && this.stops(onFunction, surroundings) ? onFunction.id : undefined;
  }

  private stops(breakpoint: Breakpoint, { evaluate, log }: Surroundings): boolean {
    const { condition, hitCondition, logMessage } = breakpoint;
    try {
      if (condition && evaluate(condition) === null) return false;
      const count = (this.hits.get(breakpoint) ?? 0) + 1;
      this.hits.set(breakpoint, count);
      if (hitCondition && !countMatches(hitCondition, count)) return false;
      if (logMessage) log(logMessage.replace(/\{([^}]*)\}/g, (_, code) => princ(evaluate(code))));
      return !logMessage;
    } catch (error) {
      // A condition that raises an error stops the run. Going on would look as if the condition had been false.
      log(messages().editor.conditionFailed(errorInfo(error).message));
      return true;
    }
  }

  /** Returns a key for a file, since the editor and the code may reach one file by different paths. */
  private keyOf(path: string): string {
    return entryOf(this.keys, path, () => (isAbsolute(path) ? realLocation(path) : path));
  }
}
