import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Input } from "../../autocad/input/queue.ts";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseInput } from "../../hosts/inputs.ts";
import type { Breakpoints } from "./breakpoints.ts";
import type { Debugger, Halt } from "./debugger.ts";
import type { Request } from "./protocol.ts";

/** Parses an answer typed in the debug console. Quotes let it be empty, which is Enter, or start with a bracket. */
const answerOf = (text: string): Input => (/^".*"$/s.test(text) ? text.slice(1, -1) : parseInput(text));

function evaluate(run: Debugger, halt: Halt, args: DebugProtocol.EvaluateArguments): object {
  const { expression, frameId, context } = args;
  const isTyped = context === undefined || context === "repl";
  // As at AutoCAD's own prompts, a bracket starts an expression, and ! shows a variable.
  if (halt.answer && isTyped && !/^\s*[(!]/.test(expression)) {
    halt.answer(answerOf(expression));
    return { result: "", variablesReference: 0 };
  }
  const value = run.evaluate(expression.replace(/^\s*!/, ""), halt.inspector.frameOf(frameId), isTyped);
  const { value: result, ...rest } = halt.inspector.describe(value);
  return { result, ...rest };
}

function setVariable(run: Debugger, { inspector }: Halt, args: DebugProtocol.SetVariableArguments): object {
  const frame = inspector.frameOfScope(args.variablesReference);
  if (frame === undefined) throw new UsageError("usage", messages().editor.onlyVariables);
  return inspector.describe(run.evaluate(`(setq ${args.name} ${args.value}\n)`, frame, true));
}

function exceptionInfo({ moment: { failure } }: Halt, fallback: string | undefined): object {
  const { kind = "verify", message = fallback, suggestion = "" } = failure?.finding ?? {};
  return { exceptionId: kind, description: `${message}\n${suggestion}`.trim(), breakMode: "always" };
}

/** Answers a request about a run that is stopped or waiting at a prompt, and returns the response's body. */
function aboutHalt(run: Debugger, halt: Halt, { command, arguments: args }: Request): object | undefined {
  const { inspector, moment } = halt;
  switch (command) {
    case "stackTrace": {
      const frames = inspector.frames();
      const { startFrame = 0, levels } = args;
      const stackFrames = frames.slice(startFrame, levels ? startFrame + levels : undefined);
      return { stackFrames, totalFrames: frames.length };
    }
    case "scopes":
      return { scopes: inspector.scopes(inspector.frameOf(args.frameId)) };
    case "variables":
      return { variables: inspector.variables(args) };
    case "evaluate":
      return evaluate(run, halt, args);
    case "setVariable":
      return setVariable(run, halt, args);
    case "exceptionInfo":
      return exceptionInfo(halt, run.faultMessage);
    case "continue":
      run.goOn();
      return { allThreadsContinued: true };
    case "next":
      return void run.goOn(moment.depth);
    case "stepIn":
      return void run.goOn(Number.POSITIVE_INFINITY);
    case "stepOut":
      return void run.goOn(moment.depth - 1);
    case "stepBack":
      return void run.goBack(moment, moment.depth);
    case "reverseContinue":
      return void run.goBack(moment);
    default:
      throw new UsageError("usage", messages().editor.unknownRequest(command));
  }
}

/** Answers a request of the editor, and returns the response's body. `run` is missing until the launch. */
export function respond(request: Request, breakpoints: Breakpoints, run: Debugger | undefined): object | undefined {
  const { command, arguments: args } = request;
  switch (command) {
    case "setBreakpoints":
      return { breakpoints: breakpoints.setInFile(args.source.path, args.breakpoints ?? []) };
    case "setFunctionBreakpoints":
      return { breakpoints: breakpoints.setOnFunctions(args.breakpoints) };
    case "setExceptionBreakpoints":
      breakpoints.failures = new Set(args.filters);
      return undefined;
    case "configurationDone":
    case "pause":
      return undefined;
    default:
      if (!run?.halt) throw new UsageError("usage", messages().editor.notStopped);
      return aboutHalt(run, run.halt, request);
  }
}
