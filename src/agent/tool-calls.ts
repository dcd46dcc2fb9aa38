import { errorInfo } from "../base/errors.ts";
import { shortenOutput } from "./long-text.ts";
import { throwIfCancelled } from "./model/failures.ts";
import { callsOf, type Reply, type ToolCall, toolMessage, userMessage } from "./model/messages.ts";
import { describeCall } from "./progress.ts";
import type { Run, Transcript } from "./run.ts";
import { digest } from "./store/json-files.ts";
import { refusal, type Tool, type ToolOutput } from "./tools/tool.ts";

const REPEATS_TO_WARN = 3;
const REPEATS_TO_STOP = 5;
const LONGEST_PROBLEM = 200;

/** Detects a model going in circles, by counting tool calls in a row that only repeat an earlier result. */
export class Repeats {
  private readonly seen = new Set<string>();
  private count = 1;

  note(call: ToolCall, output: string): string {
    const key = digest([call.toolName, call.input, output]);
    this.count = this.seen.has(key) ? this.count + 1 : 1;
    this.seen.add(key);
    return this.count >= REPEATS_TO_WARN ? "\n[You made this call before, with this result. Try another way.]" : "";
  }

  /** Repeats within one turn count once, since the model sent them all before it saw a warning. */
  endTurn(before: number): void {
    this.count = Math.min(this.count, before + 1);
  }

  get current(): number {
    return this.count;
  }

  get stuck(): boolean {
    return this.count >= REPEATS_TO_STOP;
  }
}

async function attempt(call: ToolCall, tools: readonly Tool[], reply: Reply): Promise<ToolOutput> {
  const tool = tools.find(({ name }) => name === call.toolName);
  if (!tool) return refusal(`There is no tool ${call.toolName}. Use: ${tools.map(({ name }) => name).join(", ")}.`);
  if (reply.truncated && (reply.malformed.includes(call.toolCallId) || call === callsOf(reply.content).at(-1))) {
    return refusal("The output limit cut this call short, so it was not run. Send less at a time.");
  }
  if (reply.malformed.includes(call.toolCallId)) return refusal("The arguments were not a JSON object.");
  try {
    return await tool.run(call.input);
  } catch (error) {
    const { code, message, suggestion } = errorInfo(error);
    // An unexpected error mostly comes from the model's own arguments, so the advice to report a bug is left out.
    return refusal(code === "internal" ? message : `${message} ${suggestion}`.trim());
  }
}

/** Groups tool calls that may run at the same time: neighbouring read-only calls. Any other call runs alone. */
function groupCalls(calls: ToolCall[], tools: readonly Tool[]): ToolCall[][] {
  const reads = (call: ToolCall | undefined): boolean => tools.some((t) => t.name === call?.toolName && t.readOnly);
  const groups: ToolCall[][] = [];
  for (const [index, call] of calls.entries()) {
    if (reads(call) && reads(calls[index - 1])) groups.at(-1)?.push(call);
    else groups.push([call]);
  }
  return groups;
}

export async function runToolCalls(
  run: Run,
  reply: Reply,
  step: { tools: readonly Tool[]; transcript: Transcript },
  repeats: Repeats,
): Promise<void> {
  const before = repeats.current;
  const outputs: ToolOutput[] = [];
  for (const group of groupCalls(callsOf(reply.content), step.tools)) {
    throwIfCancelled(run.signal);
    const running = group.map(async (call) => {
      const { toolCallId: id, toolName: name, input } = call;
      run.emit({ type: "tool-start", id, name, input, summary: describeCall(name, input) });
      const result = await attempt(call, step.tools, reply);
      const { ok = true, image } = result;
      const output = shortenOutput(run, result.text || "(no output)");
      if (!ok) run.noteFailure();
      const problem = ok ? undefined : (result.problem ?? output.split("\n")[0])?.slice(0, LONGEST_PROBLEM);
      run.emit({ type: "tool-end", id, name, ok, output, problem, image });
      outputs.push(result);
      return toolMessage(call, ok, output + repeats.note(call, output));
    });
    for (const message of await Promise.all(running)) step.transcript.append(message);
  }
  repeats.endTurn(before);
  // Chat Completions allows no image in a tool result, so pictures follow in a message of their own.
  const images = outputs.flatMap(({ image }) => image ?? []);
  if (images.length) step.transcript.append(userMessage("[The pictures that those calls returned.]", images));
}
