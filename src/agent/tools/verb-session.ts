import type { JSONSchema7 } from "@ai-sdk/provider";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { inputSchemaOf, type Reply, runVerb, type Verb, type VerbOutcome, VerbSession } from "../../verbs/index.ts";
import { DRAWING_FILE } from "../gates/file-changes.ts";
import type { Run } from "../run.ts";
import { readablePath, writablePath } from "../workspace.ts";
import { imageOf, type Tool, type ToolOutput } from "./tool.ts";

export type Arguments = Record<string, unknown>;

export function verbTool(verb: Verb, perform: (args: Arguments) => Promise<ToolOutput>): Tool {
  return {
    name: verb.name,
    description: verb.summary,
    inputSchema: inputSchemaOf(verb) as JSONSchema7,
    readOnly: verb.effect === "reads",
    run: (args) => perform(args as Arguments),
  };
}

export function outputOf({ reply, picture }: VerbOutcome, note = ""): ToolOutput {
  const text = `${JSON.stringify(reply)}\n${note}`.trim();
  return { ok: reply.ok, text, problem: reply.error?.message, image: picture && imageOf(picture) };
}

/** A session for running verbs, limited to the same paths as the agent's other tools. */
export class AgentVerbSession extends VerbSession {
  /** A callback that is told of each file before a verb touches it. It is set while a verb that may write is running. */
  watch?: (path: string) => void;
  /** Whether the verb that is now running changes drawings. */
  changing = false;
  private readonly run: Run;

  constructor(run: Run, mayChange: boolean) {
    const { readOnly, fontFolders, target, host, hosts, mcpServers, proxy } = run.settings;
    super({
      folder: run.folder,
      readOnly: readOnly || !mayChange,
      fontFolders,
      target,
      host,
      hosts,
      mcpServers,
      proxy,
      seesPictures: true,
    });
    this.run = run;
    this.current = run.request.drawing && readablePath(run, run.request.drawing);
  }

  override allowedPath(given: string): string {
    const writes = this.changing && DRAWING_FILE.test(given);
    const path = writes ? writablePath(this.run, given) : readablePath(this.run, given);
    if (writes && this.run.claim?.(path) === false)
      throw new CadproofError("file-in-use", messages().agent.workflow.inUse(given));
    this.watch?.(path);
    return path;
  }

  protected override outputPath(path: string, extensions: readonly string[], replace: boolean): string {
    return super.outputPath(writablePath(this.run, path), extensions, replace);
  }

  /** Allows replacing files, so that any specialist may overwrite its pictures. `writablePath` enforces `readOnly`. */
  override requireReplaceable(): void {}

  override requireMayChangeSet(): void {
    throw new UsageError("usage", ...messages().sets.oneAtATime);
  }

  call(name: string, args: unknown): Promise<VerbOutcome> {
    return runVerb(this, name, args, { signal: this.run.signal });
  }

  /** Runs a verb for cadproof itself, not for the model, and throws if it fails. */
  async demand(name: string, args: unknown): Promise<VerbOutcome & { reply: Reply }> {
    const outcome = await this.call(name, args);
    const { error } = outcome.reply;
    if (error) throw new CadproofError(error.code, error.message, error.suggestion);
    return outcome;
  }
}
