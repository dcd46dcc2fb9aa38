import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Worker } from "node:worker_threads";
import { DebugSession, Event, Response } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { errorInfo, explained } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { startContained } from "../../hosts/contained.ts";
import { openPauseChannel } from "../../hosts/pausing.ts";
import { planOf } from "./plan.ts";
import { type Plan, type Request, THREAD, type WorkerMessage } from "./protocol.ts";

function capabilities(): DebugProtocol.Capabilities {
  const { failures } = messages().editor;
  return {
    supportsConfigurationDoneRequest: true,
    supportsConditionalBreakpoints: true,
    supportsHitConditionalBreakpoints: true,
    supportsLogPoints: true,
    supportsFunctionBreakpoints: true,
    supportsEvaluateForHovers: true,
    supportsSetVariable: true,
    supportsStepBack: true,
    supportsExceptionInfoRequest: true,
    supportsDelayedStackTraceLoading: true,
    supportsTerminateRequest: true,
    exceptionBreakpointFilters: [
      { filter: "error", label: failures.error, default: true },
      { filter: "silent", label: failures.silent, default: true },
      { filter: "caught", label: failures.caught },
    ],
  };
}

/** The debugger's side that talks to the editor. The code runs in an isolated worker, which answers most requests. */
export class Adapter extends DebugSession {
  private readonly channel = openPauseChannel<Request>();
  private readonly pending = new Map<number, DebugProtocol.Response>();
  private readonly stopping = new AbortController();
  /** The worker thread. It starts before `launch`, since the editor may send breakpoints first. */
  private worker: Worker | undefined;
  private scratchFolder: string | undefined;
  /** What to add to our line and column numbers to get the editor's. */
  private offsets = { line: 0, column: 0 };

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    const { seq, command, arguments: args = {} } = request;
    this.pending.set(seq, new Response(request));
    if (command === "initialize") {
      this.offsets = { line: args.linesStartAt1 === false ? -1 : 0, column: args.columnsStartAt1 === false ? -1 : 0 };
      this.relay({ seq, body: capabilities() });
      this.startWorker();
      this.relay({ event: "initialized" });
    } else if (command === "threads") this.relay({ seq, body: { threads: [{ id: THREAD, name: "AutoLISP" }] } });
    else if (command === "launch") void this.launch(seq, args);
    else if (command === "terminate" || command === "disconnect") {
      this.relay({ seq });
      this.end();
      if (command === "disconnect") this.shutdown();
    } else if (this.stopping.signal.aborted) this.relay({ seq, error: messages().editor.ended });
    else {
      if (args.source?.path?.startsWith("file:")) args.source.path = fileURLToPath(args.source.path);
      this.channel.resume({ seq, command, arguments: this.renumbered(args, -1) });
    }
  }

  override shutdown(): void {
    this.end();
    super.shutdown();
  }

  private startWorker(): void {
    const { link } = this.channel;
    this.worker ??= startContained("debug", link, [link.port])
      .on("message", (message: WorkerMessage) => this.relay(message))
      .on("error", (error) => this.say(errorInfo(error).message))
      .on("exit", () => this.end());
  }

  private async launch(seq: number, args: unknown): Promise<void> {
    try {
      const plan: Plan = await planOf(args, {
        keep: (dxf) => this.keep(dxf),
        say: (text) => this.say(text),
        signal: this.stopping.signal,
      });
      this.channel.resume({ seq, command: "launch", arguments: plan });
    } catch (error) {
      this.relay({ seq, error: explained(error) });
    }
  }

  private keep(dxf: Uint8Array): string {
    this.scratchFolder ??= mkdtempSync(join(tmpdir(), "cadproof-debug-"));
    const path = join(this.scratchFolder, "counterexample.dxf");
    writeFileSync(path, dxf);
    return path;
  }

  private end(): void {
    if (this.stopping.signal.aborted) return;
    this.stopping.abort();
    void this.worker?.terminate();
    if (this.scratchFolder) rmSync(this.scratchFolder, { recursive: true, force: true });
    for (const seq of this.pending.keys()) this.relay({ seq, error: messages().editor.ended });
    this.relay({ event: "terminated" });
  }

  private say(text: string): void {
    this.relay({ event: "output", body: { category: "console", output: `${text}\n` } });
  }

  private relay(message: WorkerMessage): void {
    const body = message.body && this.renumbered(message.body, 1);
    if ("event" in message) {
      this.sendEvent(new Event(message.event, body));
      return;
    }
    const response = this.pending.get(message.seq);
    this.pending.delete(message.seq);
    if (response) this.sendResponse({ ...response, body, success: !message.error, message: message.error });
  }

  /** Converts the line and column numbers in a message, for an editor that counts them from 0. */
  private renumbered(value: object, sign: 1 | -1): object {
    const { line, column } = this.offsets;
    if (line === 0 && column === 0) return value;
    const offsets: Record<string, number> = { line, endLine: line, column, endColumn: column };
    return JSON.parse(JSON.stringify(value), (key, item) => (offsets[key] ? item + sign * offsets[key] : item));
  }
}
